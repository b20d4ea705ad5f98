/* Start-up: when it happens, and what it puts in the table and the globals. */
#include "support.h"

#include <mpi.h>
#include <mpitrampoline-wrapper.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static uintptr_t global(void *trampoline, const char *name) {
  return *(const uintptr_t *)find(trampoline, name);
}

START_TEST(constructor_fills_table_and_globals) {
  void *trampoline = open_trampoline(RTLD_GLOBAL);
  ck_assert_uint_eq(global(trampoline, "mpitrampoline_COMM_WORLD"), LATE_COMM_WORLD);
  ck_assert_int_eq(*(int *)find(trampoline, "mpitrampoline_KEYVAL_INVALID"), LATE_KEYVAL_INVALID);
  ck_assert_int_eq(FUNCTION(trampoline, MPI_Finalize)(), WRAPPER);
  ck_assert_int_eq(FUNCTION(trampoline, PMPI_Finalize)(), WRAPPER);
  FUNCTION(trampoline, mpitrampoline_init)();
  ck_assert_int_eq(wrapper_log()->binds, 1);
}

START_TEST(function_newer_than_the_wrapper_is_unsupported) {
  void *trampoline = open_trampoline(RTLD_GLOBAL);
  MPI_Comm world = *(MPI_Comm *)find(trampoline, "mpitrampoline_COMM_WORLD");
  ck_assert_int_eq(FUNCTION(trampoline, MPI_Barrier)(world), UNSUPPORTED);
  ck_assert_str_eq(wrapper_log()->unsupported_function, "MPI_Barrier");
  ck_assert_int_eq(wrapper_log()->unsupported_kind, MPT_ON_COMM);
  ck_assert_uint_eq(wrapper_log()->unsupported_object, LATE_COMM_WORLD);
}

START_TEST(handle_newer_than_the_wrapper_is_null) {
  void *trampoline = open_trampoline(RTLD_GLOBAL);
  ck_assert_uint_eq(global(trampoline, "mpitrampoline_COMM_SELF"), LATE_COMM_NULL);
  ck_assert_uint_eq(global(trampoline, "mpitrampoline_REAL16"), LATE_DATATYPE_NULL);
}

START_TEST(delayed_start_waits_for_the_init_function) {
  setenv("MPITRAMPOLINE_DELAY_INIT", "1", 1);
  use_wrapper("absent.so");
  void *trampoline = open_trampoline(RTLD_GLOBAL);
  use_wrapper("lazy/libwrapper.so");
  FUNCTION(trampoline, mpitrampoline_init)();
  ck_assert_uint_eq(global(trampoline, "mpitrampoline_COMM_WORLD"), LATE_COMM_WORLD);
}

START_TEST(zero_does_not_delay) {
  setenv("MPITRAMPOLINE_DELAY_INIT", "0", 1);
  open_trampoline(RTLD_GLOBAL);
  ck_assert_int_eq(wrapper_log()->binds, 1);
}

enum { THREADS = 8 };
static pthread_barrier_t all_ready;

static void *finalize_together(void *trampoline) {
  int (*finalize)(void) = FUNCTION(trampoline, MPI_Finalize);
  pthread_barrier_wait(&all_ready);
  ck_assert_int_eq(finalize(), WRAPPER);
  return NULL;
}

START_TEST(first_calls_bind_the_constant_table_once) {
  setenv("MPITRAMPOLINE_DELAY_INIT", "1", 1);
  void *trampoline = open_trampoline(RTLD_GLOBAL);
  uintptr_t world = global(trampoline, "mpitrampoline_COMM_WORLD");
  pthread_t threads[THREADS];
  pthread_barrier_init(&all_ready, NULL, THREADS);
  for (int i = 0; i < THREADS; i++)
    ck_assert_int_eq(pthread_create(&threads[i], NULL, finalize_together, trampoline), 0);
  for (int i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
  ck_assert_int_eq(wrapper_log()->binds, 1);
  ck_assert_int_eq(wrapper_log()->handles, MPT_HANDLES_CONSTANT);
  ck_assert_uint_eq(global(trampoline, "mpitrampoline_COMM_WORLD"), world);
}

static void *open_early_caller(void *unused) {
  (void)unused;
  return open_dummy("libearly_caller.so", RTLD_LOCAL);
}

START_TEST(first_call_races_a_constructor_that_calls_mpi) {
  setenv("MPITRAMPOLINE_DELAY_INIT", "1", 1);
  int (*finalize)(void) = FUNCTION(open_trampoline(RTLD_GLOBAL), MPI_Finalize);
  int ends[2];
  char text[16];
  ck_assert(pipe(ends) == 0 && snprintf(text, sizeof text, "%d", ends[1]) > 0);
  setenv("CONSTRUCTOR_BEGAN", text, 1);
  pthread_t thread;
  ck_assert_int_eq(pthread_create(&thread, NULL, open_early_caller, NULL), 0);
  ck_assert_int_eq(read(ends[0], text, 1), 1);
  ck_assert_int_eq(finalize(), WRAPPER);
  pthread_join(thread, NULL);
  ck_assert_int_eq(wrapper_log()->binds, 1);
}

START_TEST(nothing_is_unloaded) {
  dlclose(open_dummy("liblate.so", RTLD_LOCAL));
  ck_assert_ptr_null(dlopen(dummy("liblate.so"), RTLD_LAZY | RTLD_NOLOAD));
  open_dummy("lazy/libvendor.so", RTLD_NOLOAD);
  ck_assert_int_eq(FUNCTION(open_trampoline(RTLD_NOLOAD), MPI_Finalize)(), WRAPPER);
  ck_assert_int_eq(wrapper_log()->binds, 1);
}

START_TEST(children_get_an_absolute_path) {
  ck_assert_int_eq(chdir(dummy("lazy")), 0);
  setenv("MPITRAMPOLINE_LIB", "libwrapper.so", 1);
  open_trampoline(RTLD_GLOBAL);
  const char *path = getenv("MPITRAMPOLINE_LIB");
  ck_assert(path && *path == '/' && access(path, R_OK) == 0);
}

static void start(void) { open_trampoline(RTLD_GLOBAL); }

START_TEST(prints_only_on_request) {
  ck_assert_str_eq(output_of(start, EXIT_SUCCESS), "");
  setenv("MPITRAMPOLINE_VERBOSE", "1", 1);
  const char *text = output_of(start, EXIT_SUCCESS);
  assert_contains(text, dummy("lazy/libwrapper.so"));
  assert_contains(text, "vendor: Dummy 1.0");
  assert_contains(text, "handles: late-bound");
}

TCase *binding_tests(void) {
  TCase *tests = tcase_create("binding");
  tcase_add_test(tests, constructor_fills_table_and_globals);
  tcase_add_test(tests, function_newer_than_the_wrapper_is_unsupported);
  tcase_add_test(tests, handle_newer_than_the_wrapper_is_null);
  tcase_add_test(tests, delayed_start_waits_for_the_init_function);
  tcase_add_test(tests, zero_does_not_delay);
  tcase_add_test(tests, first_calls_bind_the_constant_table_once);
  tcase_add_test(tests, first_call_races_a_constructor_that_calls_mpi);
  tcase_add_test(tests, nothing_is_unloaded);
  tcase_add_test(tests, children_get_an_absolute_path);
  tcase_add_test(tests, prints_only_on_request);
  return tests;
}
