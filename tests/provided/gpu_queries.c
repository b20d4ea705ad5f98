/* Binds each real wrapper to a dummy vendor that has one GPU query, which says yes. */
#include <check.h>
#include <dlfcn.h>
#include <glob.h>
#include <mpitrampoline-wrapper.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { QUERIES = 4, SKIPPED = 77 };

static const char *const queries[QUERIES] = {"MPIX_Query_cuda_support", "MPIX_Query_hip_support",
                                             "MPIX_Query_rocm_support", "MPIX_Query_ze_support"};

static const struct dummy {
  const char *symbol;
  int answers[QUERIES];
} dummies[] = {
    {"none", {0, 0, 0, 0}},
    {"MPIX_Query_cuda_support", {1, 0, 0, 0}},
    {"MPIX_Query_hip_support", {0, 1, 1, 0}},
    {"MPIX_Query_rocm_support", {0, 1, 1, 0}},
    {"PMPIX_Query_ze_support", {0, 0, 0, 1}},
};
enum { DUMMY_COUNT = sizeof dummies / sizeof *dummies };

static const struct dummy *dummy;
static glob_t wrappers;

static int say_yes(void) { return 1; }

static void *find_symbol(const char *name) {
  return strcmp(name, dummy->symbol) == 0 ? (void *)(uintptr_t)say_yes : NULL;
}

static int ask(const struct mpt_binding *binding, const char *query) {
  for (size_t i = 0; i < binding->function_count; i++)
    if (strcmp(binding->functions[i].name, query) == 0)
      return ((int (*)(void))binding->functions[i].address)();
  return -1;
}

START_TEST(answers_are_the_vendors) {
  dummy = &dummies[_i % DUMMY_COUNT];
  void *library = dlopen(wrappers.gl_pathv[_i / DUMMY_COUNT], RTLD_NOW | RTLD_LOCAL);
  ck_assert_msg(library, "%s", dlerror());
  const struct mpt_wrapper *wrapper = dlsym(library, MPT_WRAPPER_SYMBOL);
  static const struct mpt_host host = {sizeof host, MPT_HANDLES_LATE, "test",
                                       .find_symbol = find_symbol};
  const struct mpt_binding *binding = wrapper->bind(&host);
  ck_assert_ptr_nonnull(binding);
  for (int i = 0; i < QUERIES; i++) ck_assert_int_eq(ask(binding, queries[i]), dummy->answers[i]);
}
END_TEST

int main(void) {
  const char *stage = getenv("STAGE");
  if (!stage || chdir(stage) != 0) {
    fputs("STAGE must name an installed tree, as it does under make check.\n", stderr);
    return EXIT_FAILURE;
  }
  if (glob("lib/trampoline/*/libwrapper.so", 0, NULL, &wrappers) != 0) {
    puts("This test needs a wrapper, and configure found no MPI.");
    return SKIPPED;
  }
  TCase *cases = tcase_create("dummy vendors");
  tcase_set_timeout(cases, 60);
  tcase_add_loop_test(cases, answers_are_the_vendors, 0, DUMMY_COUNT * (int)wrappers.gl_pathc);
  Suite *suite = suite_create("GPU queries");
  suite_add_tcase(suite, cases);
  SRunner *runner = srunner_create(suite);
  srunner_run_all(runner, CK_ENV);
  int failed = srunner_ntests_failed(runner);
  srunner_free(runner);
  globfree(&wrappers);
  return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
