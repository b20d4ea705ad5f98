/* Every handle of a wrapper makes the round trip through an integer, from several threads. */
#include "trampoline/foreign/integers.h"
#include "trampoline/foreign/errors.h"

#include <check.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { NO_PLACE_LEFT = 3, THREADS = 4, HANDLES = 40000 };

void stop(const char *message) { exit(strstr(message, "8 GiB") ? NO_PLACE_LEFT : EXIT_FAILURE); }

/* Ints as MPICH has them, a heap, heaps whose low bits agree, and anything at all. */
static uintptr_t handle_number(uint64_t i) {
  const uint64_t random = (i + 1) * UINT64_C(0xd1342543de82ef95);
  const uintptr_t sorts[] = {0xac000000 + i, 0x55d000000000 + 16 * (random >> 44),
                             0x7f0000000000 + (random >> 60 << 33) + 8 * (i % 4096), random};
  return sorts[i % 4];
}

static void *convert_all(void *integers) {
  for (uint64_t i = 0; i < HANDLES; i++) ((uint32_t *)integers)[i] = integer_of(handle_number(i));
  return NULL;
}

START_TEST(handles_make_the_round_trip) {
  static uint32_t integers[THREADS][HANDLES];
  pthread_t threads[THREADS];
  for (int t = 0; t < THREADS; t++) pthread_create(&threads[t], NULL, convert_all, integers[t]);
  for (int t = 0; t < THREADS; t++) pthread_join(threads[t], NULL);
  int wrong = 0;
  for (uint64_t i = 0; i < HANDLES; i++)
    wrong += !is_made_integer(integers[0][i]) || handle_of(integers[0][i]) != handle_number(i);
  ck_assert_int_eq(wrong, 0);
  for (int t = 1; t < THREADS; t++) ck_assert_mem_eq(integers[t], integers[0], sizeof *integers);
}

START_TEST(a_full_table_stops_the_program) {
  const uintptr_t region = (uintptr_t)HANDLE_SPACING << OFFSET_BITS;
  for (uintptr_t i = 0; i <= REGION_COUNT; i++) integer_of(0x7f0000000000 + i * region);
}

int main(void) {
  Suite *suite = suite_create("integers");
  TCase *cases = tcase_create("integers");
  tcase_add_test(cases, handles_make_the_round_trip);
  tcase_add_exit_test(cases, a_full_table_stops_the_program, NO_PLACE_LEFT);
  suite_add_tcase(suite, cases);
  SRunner *runner = srunner_create(suite);
  srunner_run_all(runner, CK_NORMAL);
  const int failed = srunner_ntests_failed(runner);
  srunner_free(runner);
  return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
