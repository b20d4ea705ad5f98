/* Which of a vendor's functions the wrapper takes, and what it does without one. */
#include "dummy.h"

#include <string.h>

static int succeed(void) { return MPI_SUCCESS; }
static int go_wrong(void) { return MPI_ERR_INTERN; }

START_TEST(the_profiling_name_comes_first_then_the_plain_one_then_mpix) {
  DEFINE("MPI_Barrier", go_wrong);
  DEFINE("PMPI_Barrier", succeed);
  DEFINE("MPI_Rsend_c", succeed);
  DEFINE("MPIX_Bcast_init", succeed);
  DEFINE("MPIX_Ssend", succeed);
  bind_dummy(_i);
  ck_assert_int_eq(CALL(MPI_Barrier, (abi_handle))(bound_handle("MPI_COMM_WORLD")), ABI_SUCCESS);
  ck_assert_int_eq(bound_function("MPI_Rsend_c")->support, MPT_NATIVE);
  const enum mpt_support extension = bound_function("MPI_Bcast_init")->support;
  ck_assert(extension == MPT_NATIVE || extension == MPT_AMENDED);
  ck_assert_int_eq(bound_function("MPI_Ssend")->support, MPT_UNSUPPORTED);
  ck_assert_int_eq(bound_function("MPI_Ssend_c")->support, MPT_UNSUPPORTED);
}
END_TEST

START_TEST(a_missing_function_names_itself_and_the_vendor) {
  bind_dummy(_i);
  const int code = CALL(MPI_Barrier, (abi_handle))(bound_handle("MPI_COMM_WORLD"));
  ck_assert_int_eq(class_of(code), ABI_ERR_UNSUPPORTED_OPERATION);
  char text[ABI_MAX_ERROR_STRING];
  int length = 0;
  ck_assert_int_eq(CALL(MPI_Error_string, (int, char *, int *))(code, text, &length), ABI_SUCCESS);
  ck_assert_str_eq(text, "MPI_Barrier: this MPI library does not have it "
                         "(MPI_ERR_UNSUPPORTED_OPERATION on Dummy MPI: 1.0)");
  ck_assert_int_eq(length, strlen(text));
}
END_TEST

static int seen_count, calls;

static int win_create(void *base, MPI_Aint size, int unit) {
  (void)base, (void)size;
  seen_count = unit;
  return calls++, MPI_SUCCESS;
}

static int win_create_c(MPI_Aint unit) {
  abi_handle win = 0;
  return CALL(MPI_Win_create_c, (void *, MPI_Aint, MPI_Aint, abi_handle, abi_handle, abi_handle *))(
      NULL, 0, unit, bound_handle("MPI_INFO_NULL"), bound_handle("MPI_COMM_WORLD"), &win);
}

START_TEST(a_count_is_narrowed_or_refused_but_never_cut) {
  DEFINE("PMPI_Win_create", win_create);
  bind_dummy(_i);
  ck_assert_int_eq(bound_function("MPI_Win_create_c")->support, MPT_PROVIDED);
  ck_assert_int_eq(win_create_c(INT32_MAX), ABI_SUCCESS);
  ck_assert_int_eq(seen_count, INT32_MAX);
  ck_assert_int_eq(class_of(win_create_c(INT64_C(1) << 31)), ABI_ERR_COUNT);
  ck_assert_int_eq(class_of(win_create_c((INT64_C(1) << 32) + 5)), ABI_ERR_COUNT);
  ck_assert_int_eq(class_of(win_create_c(-(INT64_C(1) << 32) + 5)), ABI_ERR_COUNT);
  ck_assert_int_eq(calls, 1);
}
END_TEST

static int long_name(char *name, int *length) {
  *length = ABI_MAX_PROCESSOR_NAME + 20;
  memset(name, 'x', (size_t)*length);
  name[*length] = '\0';
  return MPI_SUCCESS;
}

START_TEST(a_long_name_does_not_overrun_the_buffer) {
  DEFINE("PMPI_Get_processor_name", long_name);
  bind_dummy(_i);
  char name[2 * ABI_MAX_PROCESSOR_NAME] = {[ABI_MAX_PROCESSOR_NAME] = '!'};
  int length = 0;
  ck_assert_int_eq(CALL(MPI_Get_processor_name, (char *, int *))(name, &length), ABI_SUCCESS);
  ck_assert_int_eq(length, ABI_MAX_PROCESSOR_NAME - 1);
  ck_assert_int_eq(strlen(name), length);
  ck_assert_int_eq(name[ABI_MAX_PROCESSOR_NAME], '!');
}
END_TEST

void add_binding_tests(TCase *tests) {
  FOR_BOTH_TABLES(tests, the_profiling_name_comes_first_then_the_plain_one_then_mpix);
  FOR_BOTH_TABLES(tests, a_missing_function_names_itself_and_the_vendor);
  FOR_BOTH_TABLES(tests, a_count_is_narrowed_or_refused_but_never_cut);
  FOR_BOTH_TABLES(tests, a_long_name_does_not_overrun_the_buffer);
}
