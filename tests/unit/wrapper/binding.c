/* Which of a vendor's functions the wrapper takes, and what it does without one. */
#include "dummy.h"

#include <string.h>

static int succeed(void) { return MPI_SUCCESS; }
static int go_wrong(void) { return MPI_ERR_INTERN; }

START_TEST(the_profiling_name_comes_first_then_the_plain_one_then_mpix) {
  DEFINE("MPI_Barrier", go_wrong);
  DEFINE("PMPI_Barrier", succeed);
  DEFINE("MPI_Accumulate_c", succeed);
  DEFINE("MPIX_Barrier_init", succeed);
  DEFINE("MPIX_Isendrecv", succeed);
  bind_dummy(_i);
  ck_assert_int_eq(CALL(MPI_Barrier, (abi_handle))(bound_handle("MPI_COMM_WORLD")), ABI_SUCCESS);
  ck_assert_int_eq(bound_function("MPI_Accumulate_c")->support, MPT_NATIVE);
  ck_assert_int_eq(bound_function("MPI_Barrier_init")->support, MPT_NATIVE);
  ck_assert_int_eq(bound_function("MPI_Isendrecv")->support, MPT_UNSUPPORTED);
  ck_assert_int_eq(bound_function("MPI_Isendrecv_c")->support, MPT_UNSUPPORTED);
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

static int iallreduce(const void *in, void *out, int count) {
  (void)in, (void)out;
  seen_count = count;
  return calls++, MPI_SUCCESS;
}

static int iallreduce_c(MPI_Count count) {
  abi_handle request = 0;
  return CALL(MPI_Iallreduce_c,
              (const void *, void *, MPI_Count, abi_handle, abi_handle, abi_handle, abi_handle *))(
      NULL, NULL, count, bound_handle("MPI_INT"), bound_handle("MPI_SUM"),
      bound_handle("MPI_COMM_WORLD"), &request);
}

START_TEST(a_count_is_narrowed_or_refused_but_never_cut) {
  DEFINE("PMPI_Iallreduce", iallreduce);
  bind_dummy(_i);
  ck_assert_int_eq(bound_function("MPI_Iallreduce_c")->support, MPT_PROVIDED);
  ck_assert_int_eq(iallreduce_c(INT32_MAX), ABI_SUCCESS);
  ck_assert_int_eq(seen_count, INT32_MAX);
  ck_assert_int_eq(class_of(iallreduce_c(INT64_C(1) << 31)), ABI_ERR_COUNT);
  ck_assert_int_eq(class_of(iallreduce_c((INT64_C(1) << 32) + 5)), ABI_ERR_COUNT);
  ck_assert_int_eq(class_of(iallreduce_c(-(INT64_C(1) << 32) + 5)), ABI_ERR_COUNT);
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
