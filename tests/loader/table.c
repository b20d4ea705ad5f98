/* Changes of the table after start-up: rebinding, fronts and copies. */
#include "trampoline/loader/table.h"
#include "support.h"

#include <mpi.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>

enum { REBOUND = 2000, INNER = 10000, OUTER = 100000 };

static mpt_address behind_inner;
static mpt_address behind_outer;

static int call(const mpt_address *place) {
  return ((int (*)(void))__atomic_load_n(place, __ATOMIC_ACQUIRE))();
}

static int rebound(void) { return REBOUND; }
static int inner(void) { return INNER + call(&behind_inner); }
static int outer(void) { return OUTER + call(&behind_outer); }

static void rebind(const char *function) { wrapper_log()->rebind(function, (mpt_address)rebound); }

static void interpose(int (*front)(void), mpt_address *behind) {
  FUNCTION(open_trampoline(RTLD_GLOBAL), mpitrampoline_interpose)
  ("MPI_Finalize", (mpt_address)front, behind);
}

static int finalize(void) { return FUNCTION(open_trampoline(RTLD_GLOBAL), PMPI_Finalize)(); }

START_TEST(rebind_changes_one_function) {
  void *trampoline = open_trampoline(RTLD_GLOBAL);
  rebind("MPI_Aardvark");
  ck_assert_int_eq(finalize(), WRAPPER);
  rebind("MPI_Finalize");
  ck_assert_int_eq(finalize(), REBOUND);
  ck_assert_int_eq(FUNCTION(trampoline, MPIX_Query_cuda_support)(), WRAPPER);
}

START_TEST(fronts_stack_and_outlast_a_rebind) {
  interpose(inner, &behind_inner);
  ck_assert_int_eq(finalize(), INNER + WRAPPER);
  interpose(outer, &behind_outer);
  rebind("MPI_Finalize");
  ck_assert_int_eq(finalize(), OUTER + INNER + REBOUND);
}

START_TEST(front_from_before_a_delayed_start_runs_once) {
  setenv("MPITRAMPOLINE_DELAY_INIT", "1", 1);
  interpose(inner, &behind_inner);
  ck_assert_int_eq(finalize(), INNER + WRAPPER);
  ck_assert_int_eq(finalize(), INNER + WRAPPER);
}

START_TEST(copy_follows_every_change) {
  setenv("MPITRAMPOLINE_DELAY_INIT", "1", 1);
  setenv("MPITRAMPOLINE_HANDLES", "constant", 1);
  int (*through_copy)(void) = FUNCTION(open_dummy("libunmarked.so", RTLD_LOCAL), MPI_Finalize);
  ck_assert(through_copy != FUNCTION(open_trampoline(RTLD_NOLOAD), MPI_Finalize));
  ck_assert_int_eq(through_copy(), WRAPPER);
  rebind("MPI_Finalize");
  ck_assert_int_eq(through_copy(), REBOUND);
  interpose(inner, &behind_inner);
  ck_assert_int_eq(through_copy(), INNER + REBOUND);
}

static void mirror_one_slot(void) {
  static mpt_address copy[1];
  FUNCTION(open_trampoline(RTLD_GLOBAL), mpitrampoline_mirror_table)(copy, 1);
}

START_TEST(copy_of_another_release_is_refused) {
  assert_refused(mirror_one_slot, "two releases", "only one installation");
}

static atomic_bool is_interposed;

static void *rebind_until_interposed(void *log) {
  const struct wrapper_log *wrapper = log;
  do wrapper->rebind("MPI_Finalize", (mpt_address)rebound);
  while (!is_interposed);
  return NULL;
}

START_TEST(concurrent_rebind_does_not_remove_a_front) {
  open_trampoline(RTLD_GLOBAL);
  pthread_t thread;
  ck_assert_int_eq(pthread_create(&thread, NULL, rebind_until_interposed, (void *)wrapper_log()),
                   0);
  while (finalize() != REBOUND) sched_yield();
  interpose(inner, &behind_inner);
  is_interposed = true;
  pthread_join(thread, NULL);
  ck_assert_int_eq(finalize(), INNER + REBOUND);
}

TCase *table_tests(void) {
  TCase *tests = tcase_create("table");
  tcase_add_test(tests, rebind_changes_one_function);
  tcase_add_test(tests, fronts_stack_and_outlast_a_rebind);
  tcase_add_test(tests, front_from_before_a_delayed_start_runs_once);
  tcase_add_test(tests, copy_follows_every_change);
  tcase_add_test(tests, copy_of_another_release_is_refused);
  tcase_add_test(tests, concurrent_rebind_does_not_remove_a_front);
  return tests;
}
