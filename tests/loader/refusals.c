#include "support.h"

#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static void start(void) { open_trampoline(RTLD_GLOBAL); }
static void call_mpi(void) { FUNCTION(open_trampoline(RTLD_GLOBAL), MPI_Finalize)(); }

static const struct {
  const char *wrapper, *cause, *cure;
} bad_wrappers[] = {
    {"absent.so", "No such file or directory", "Set MPITRAMPOLINE_LIB"},
    {"lazy", "is a directory with no MPI library", "Name the library itself"},
    {"lazy/libvendor.so", "is an MPI library of unknown interface", "mpitrampoline wrap"},
    {"libbase.so", "is not a wrapper of mpi-trampoline", "mpitrampoline wrap"},
    {"lazy/plugins/libplugin.so", "is not a wrapper of mpi-trampoline", "mpitrampoline wrap"},
    {"libnext_major.so", "has ABI version 2.99, but this trampoline needs 1.x", "Build it again"},
    {"libvendor_gone.so", "cannot load its MPI library (libvendor.so: ", "Restore that library"},
    {"libvendor_moved.so", "built for /nowhere/libvendor.so: No such", "Restore that library"},
    {"libno_vendor.so", "is linked with no MPI library", "mpitrampoline wrap"}};

START_TEST(bad_wrapper) {
  use_wrapper(bad_wrappers[_i].wrapper);
  assert_refused(start, bad_wrappers[_i].cause, bad_wrappers[_i].cure);
}

static const struct {
  size_t size;
  const char *cause, *cure;
} stumps[] = {{0, "file too short", "Set MPITRAMPOLINE_LIB"},
              {100, "is truncated", "build it again"},
              {2000, "is truncated", "build it again"}};

START_TEST(truncated_wrapper) {
  char bytes[2000];
  FILE *whole = fopen(dummy("lazy/libwrapper.so"), "r");
  FILE *stump = fopen(dummy("a stump.so"), "w");
  ck_assert(whole && stump && fread(bytes, sizeof bytes, 1, whole) == 1);
  ck_assert(fwrite(bytes, 1, stumps[_i].size, stump) == stumps[_i].size);
  ck_assert(fclose(stump) == 0 && fclose(whole) == 0);
  use_wrapper("a stump.so");
  assert_refused(start, stumps[_i].cause, stumps[_i].cure);
}

START_TEST(pipe_as_wrapper) {
  unlink(dummy("pipe"));
  ck_assert_int_eq(mkfifo(dummy("pipe"), S_IRUSR), 0);
  use_wrapper("pipe");
  assert_refused(start, "is a special file", "Set MPITRAMPOLINE_LIB");
}

START_TEST(unknown_name) {
  setenv("MPITRAMPOLINE_LIB", "nonesuch", 1);
  assert_refused(start, "nonesuch", "MPITRAMPOLINE_LIB");
}

START_TEST(no_wrapper_matters_only_to_mpi_calls) {
  unsetenv("MPITRAMPOLINE_LIB");
  ck_assert_str_eq(output_of(start, EXIT_SUCCESS), "");
  assert_refused(call_mpi, "no wrapper", "mpitrampoline wrap");
}

START_TEST(other_library_of_the_same_soname) {
  open_dummy("now/libvendor.so", RTLD_LOCAL);
  assert_refused(start, "now/libvendor.so was loaded in its place", "LD_LIBRARY_PATH");
}

START_TEST(mpi_before_trampoline) {
  open_dummy(_i ? "libother_mpi.so" : "lazy/libvendor.so", RTLD_GLOBAL);
  assert_refused(start, "comes before the trampoline", "Do not link it");
}

START_TEST(missing_preload) {
  setenv("MPITRAMPOLINE_PRELOAD", "libabsent.so", 1);
  assert_refused(start, "cannot preload libabsent.so", "MPITRAMPOLINE_PRELOAD");
}

START_TEST(unknown_kind_of_handle) {
  setenv("MPITRAMPOLINE_HANDLES", "const", 1);
  assert_refused(start, "MPITRAMPOLINE_HANDLES is \"const\"", "\"constant\"");
}

TCase *refusal_tests(void) {
  TCase *tests = tcase_create("refusals");
  tcase_add_loop_test(tests, bad_wrapper, 0, COUNT(bad_wrappers));
  tcase_add_loop_test(tests, truncated_wrapper, 0, COUNT(stumps));
  tcase_add_test(tests, pipe_as_wrapper);
  tcase_add_test(tests, unknown_name);
  tcase_add_test(tests, no_wrapper_matters_only_to_mpi_calls);
  tcase_add_test(tests, other_library_of_the_same_soname);
  tcase_add_loop_test(tests, mpi_before_trampoline, 0, 2);
  tcase_add_test(tests, missing_preload);
  tcase_add_test(tests, unknown_kind_of_handle);
  return tests;
}
