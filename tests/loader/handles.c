/* Which table a process gets when its modules are opened one by one. */
#include "support.h"

#include <mpi.h>
#include <stdlib.h>

enum { STANDARD_COMM_WORLD = 0x101 };

static const char *const constant_modules[] = {"libconstant.so", "libunmarked.so"};
static const char *const blamed[] = {"libconstant.so needs constant handles",
                                     "libmpi_abi.so.1 needs constant handles"};
static const char *constant_module;

static void open_constant(void) { open_dummy(constant_module, RTLD_LOCAL); }

static uintptr_t late_module_world(void) {
  return FUNCTION(open_dummy("liblate.so", RTLD_LOCAL), module_world)();
}

START_TEST(constant_module_first) {
  open_dummy(constant_modules[_i], RTLD_LOCAL);
  ck_assert_uint_eq(late_module_world(), STANDARD_COMM_WORLD);
}

START_TEST(constant_module_too_late) {
  ck_assert_uint_eq(late_module_world(), LATE_COMM_WORLD);
  constant_module = constant_modules[_i];
  assert_refused(open_constant, blamed[_i], "MPITRAMPOLINE_HANDLES=constant");
}

START_TEST(setting_admits_a_later_constant_module) {
  setenv("MPITRAMPOLINE_HANDLES", "constant", 1);
  ck_assert_uint_eq(late_module_world(), STANDARD_COMM_WORLD);
  open_dummy(constant_modules[_i], RTLD_LOCAL);
}

START_TEST(setting_never_gives_wrong_handles) {
  setenv("MPITRAMPOLINE_HANDLES", "late", 1);
  open_dummy(constant_modules[_i], RTLD_LOCAL);
  ck_assert_uint_eq(late_module_world(), STANDARD_COMM_WORLD);
}

START_TEST(delay_admits_a_later_constant_module) {
  setenv("MPITRAMPOLINE_DELAY_INIT", "1", 1);
  void *late = open_dummy("liblate.so", RTLD_LOCAL);
  open_dummy(constant_modules[_i], RTLD_LOCAL);
  FUNCTION(late, mpitrampoline_init)();
  ck_assert_uint_eq(late_module_world(), STANDARD_COMM_WORLD);
}

TCase *handle_tests(void) {
  TCase *tests = tcase_create("handles");
  tcase_add_loop_test(tests, constant_module_first, 0, COUNT(constant_modules));
  tcase_add_loop_test(tests, constant_module_too_late, 0, COUNT(constant_modules));
  tcase_add_loop_test(tests, setting_admits_a_later_constant_module, 0, COUNT(constant_modules));
  tcase_add_loop_test(tests, setting_never_gives_wrong_handles, 0, COUNT(constant_modules));
  tcase_add_loop_test(tests, delay_admits_a_later_constant_module, 0, COUNT(constant_modules));
  return tests;
}
