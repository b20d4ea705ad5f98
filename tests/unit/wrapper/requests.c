/* What outlives a nonblocking call. A real vendor rarely shows a mistake here. */
#include "dummy.h"

#include <malloc.h>

enum { RANKS = 3000, A_HANDLE = 0x7c001234 };

static MPI_Comm *promised;
static const int *kept_counts;
static int finished;

static int idup(MPI_Comm comm, MPI_Comm *newcomm, MPI_Request *request) {
  (void)comm;
  promised = newcomm;
  return *request = (MPI_Request)A_HANDLE, MPI_SUCCESS;
}

static int test(MPI_Request *request, int *flag, MPI_Status *status) {
  (void)status;
  if (promised) *promised = (MPI_Comm)A_HANDLE;
  for (int i = 0; kept_counts && i < RANKS; i++)
    if (kept_counts[i] != i) return MPI_ERR_INTERN;
  if (finished) *request = MPI_REQUEST_NULL;
  return *flag = finished, MPI_SUCCESS;
}

static void test_request(abi_handle *request, int finish) {
  int flag = 0;
  finished = finish;
  ck_assert_int_eq(CALL(MPI_Test, (abi_handle *, int *, ABI_Status *))(request, &flag, NULL), 0);
  ck_assert_uint_eq(*request, finish ? bound_handle("MPI_REQUEST_NULL") : A_HANDLE);
}

START_TEST(idup_may_write_its_output_late) {
  DEFINE("PMPI_Comm_idup", idup);
  DEFINE("PMPI_Test", test);
  bind_dummy(_i);
  abi_handle comm = UINTPTR_MAX, request = UINTPTR_MAX;
  CALL(MPI_Comm_idup, (abi_handle, abi_handle *, abi_handle *))
  (bound_handle("MPI_COMM_SELF"), &comm, &request);
  ck_assert_uint_eq(request, A_HANDLE);
  test_request(&request, 1);
  ck_assert_uint_eq(comm, A_HANDLE);
}
END_TEST

static int comm_size(MPI_Comm comm, int *size) { return (void)comm, *size = RANKS, MPI_SUCCESS; }

static int ireduce_scatter(const void *in, void *out, const int counts[], MPI_Datatype datatype,
                           MPI_Op op, MPI_Comm comm, MPI_Request *request) {
  (void)in, (void)out, (void)datatype, (void)op, (void)comm;
  kept_counts = counts;
  return *request = (MPI_Request)A_HANDLE, MPI_SUCCESS;
}

static abi_handle start_collective(void) {
  static MPI_Count counts[RANKS];
  for (int i = 0; i < RANKS; i++) counts[i] = i;
  abi_handle request = 0;
  const int code = CALL(MPI_Ireduce_scatter_c, (const void *, void *, const MPI_Count *, abi_handle,
                                                abi_handle, abi_handle, abi_handle *))(
      NULL, NULL, counts, bound_handle("MPI_INT"), bound_handle("MPI_SUM"),
      bound_handle("MPI_COMM_WORLD"), &request);
  ck_assert_int_eq(code, ABI_SUCCESS);
  return request;
}

START_TEST(converted_arrays_last_until_the_request_is_freed_and_no_longer) {
  DEFINE("PMPI_Comm_size", comm_size);
  DEFINE("PMPI_Ireduce_scatter", ireduce_scatter);
  DEFINE("PMPI_Test", test);
  bind_dummy(_i);
  mallopt(M_PERTURB, 0x55); /* freed memory changes */
  const size_t before = mallinfo2().uordblks;
  for (int round = 0; round < 20; round++) { /* each request has the same handle */
    abi_handle request = start_collective();
    test_request(&request, 0);
    test_request(&request, 0);
    test_request(&request, 1);
  }
  ck_assert_uint_lt(mallinfo2().uordblks, before + RANKS * sizeof(int));
}
END_TEST

enum { MILLION = 1000000 };
static int one(MPI_Comm comm, int *size) { return (void)comm, *size = 1, MPI_SUCCESS; }

static uintptr_t started;

static int start_numbered(const void *in, void *out, const int counts[], MPI_Datatype datatype,
                          MPI_Op op, MPI_Comm comm, MPI_Request *request) {
  (void)in, (void)out, (void)counts, (void)datatype, (void)op, (void)comm;
  return *request = (MPI_Request)(A_HANDLE + 64 * started++), MPI_SUCCESS;
}

START_TEST(a_million_requests_are_owned_at_once) {
  DEFINE("PMPI_Comm_size", one);
  DEFINE("PMPI_Ireduce_scatter", start_numbered);
  DEFINE("PMPI_Test", test);
  bind_dummy(_i);
  static abi_handle requests[MILLION];
  const abi_handle null = bound_handle("MPI_REQUEST_NULL"), world = bound_handle("MPI_COMM_WORLD");
  int (*start)(const void *, void *, const MPI_Count *, abi_handle, abi_handle, abi_handle,
               abi_handle *) =
      CALL(MPI_Ireduce_scatter_c, (const void *, void *, const MPI_Count *, abi_handle, abi_handle,
                                   abi_handle, abi_handle *));
  int (*finish)(abi_handle *, int *, ABI_Status *) =
      CALL(MPI_Test, (abi_handle *, int *, ABI_Status *));
  const size_t before = mallinfo2().uordblks;
  int wrong = 0;
  size_t after[2];
  for (int round = 0; round < 2; round++) {
    started = finished = 0;
    for (int i = 0; i < MILLION; i++)
      wrong |= start(NULL, NULL, &(MPI_Count){1}, 0, 0, world, &requests[i]);
    const size_t peak = mallinfo2().uordblks;
    finished = 1;
    for (int i = 0; i < MILLION; i++)
      wrong |= finish(&requests[i], &(int){0}, NULL) || requests[i] != null;
    after[round] = mallinfo2().uordblks;
    ck_assert_uint_gt(peak, after[round] + MILLION * sizeof(int));
  }
  ck_assert_int_eq(wrong, 0);
  /* Each handle keeps its slot, which serves it again. */
  ck_assert_uint_lt(after[0], before + (size_t)MILLION * 64);
  ck_assert_uint_lt(after[1], after[0] + (64 << 10));
}
END_TEST

void add_request_tests(TCase *tests) {
  FOR_BOTH_TABLES(tests, a_million_requests_are_owned_at_once);
  FOR_BOTH_TABLES(tests, idup_may_write_its_output_late);
  FOR_BOTH_TABLES(tests, converted_arrays_last_until_the_request_is_freed_and_no_longer);
}
