/* What a request that the wrapper owns must outlast, and how it ends. */
#include "observing.h"

static void add_ints(void *in, void *inout, int *length, MPI_Datatype *type) {
  (void)type;
  for (int i = 0; i < 2 * *length; i++) ((int *)inout)[i] += ((int *)in)[i];
}

static int copies;

static int count_copy(MPI_Comm comm, int key, void *state, void *in, void *out, int *flag) {
  (void)comm, (void)key, (void)state, (void)in, (void)out;
  copies++;
  *flag = 0;
  return MPI_SUCCESS;
}

static void arguments_may_be_freed(void) {
  MPI_Comm comm;
  MPI_Datatype pair;
  MPI_Op op;
  MPI_Request request;
  int keyval, sent[2], got[2];
  OK(MPI_Comm_dup(MPI_COMM_WORLD, &comm));
  OK(MPI_Comm_create_keyval(count_copy, MPI_COMM_NULL_DELETE_FN, &keyval, NULL));
  OK(MPI_Comm_set_attr(comm, keyval, NULL));
  OK(MPI_Type_contiguous(2, MPI_INT, &pair));
  OK(MPI_Type_commit(&pair));
  OK(MPI_Op_create(add_ints, 1, &op));
  OK(MPI_Allreduce_init(sent, got, 1, pair, op, comm, MPI_INFO_NULL, &request));
  const bool early = !vendor_has("MPI_Allreduce_init"); /* not every vendor's own allows it */
  for (int round = 0; round < 3; round++) {
    if (round == (early ? 0 : 2)) {
      OK(MPI_Type_free(&pair));
      OK(MPI_Op_free(&op));
      OK(MPI_Comm_free(&comm));
      if (!early) break;
    }
    sent[0] = round, sent[1] = rank;
    OK(MPI_Start(&request));
    OK(MPI_Wait(&request, MPI_STATUS_IGNORE));
    CHECK_INTS(got, 2 * round, 1);
  }
  OK(MPI_Request_free(&request));
  OK(MPI_Comm_free_keyval(&keyval));
  CHECK_EQ(copies, 0);
}

static void hints_of_idup(void) {
  MPI_Info info;
  MPI_Comm comm;
  MPI_Request request;
  char value[8] = "";
  int length = sizeof value, found = 0;
  OK(MPI_Info_create(&info));
  OK(MPI_Info_set(info, "mpi_assert_no_any_source", "true"));
  OK(MPI_Comm_idup_with_info(MPI_COMM_WORLD, info, &comm, &request));
  OK(MPI_Info_free(&info));
  OK(MPI_Wait(&request, MPI_STATUS_IGNORE));
  OK(MPI_Comm_get_info(comm, &info));
  OK(MPI_Info_get_string(info, "mpi_assert_no_any_source", &length, value, &found));
  CHECK_STR(value, "true");
  OK(MPI_Info_free(&info));
  OK(MPI_Comm_free(&comm));
}

static void null_peers(void) {
  MPI_Request request;
  MPI_Status status;
  int value = 5, count = -1;
  OK(MPI_Isendrecv_replace(&value, 1, MPI_INT, MPI_PROC_NULL, 0, MPI_PROC_NULL, 0, MPI_COMM_WORLD,
                           &request));
  CHECK(MPI_Request_fromint(MPI_Request_toint(request)) == request);
  OK(MPI_Wait(&request, &status));
  OK(MPI_Get_count(&status, MPI_INT, &count));
  CHECK(value == 5 && count == 0 && status.MPI_SOURCE == MPI_PROC_NULL &&
        status.MPI_TAG == MPI_ANY_TAG);
}

static void cancelled_freed_and_failed(void) {
  static int replaced[50000];
  MPI_Request requests[2] = {MPI_REQUEST_NULL, MPI_REQUEST_NULL};
  MPI_Status statuses[2];
  int value = 0, cancelled = 0;
  const MPI_Comm world = MPI_COMM_WORLD;
  OK(MPI_Isendrecv(NULL, 0, MPI_INT, MPI_PROC_NULL, 0, &value, 1, MPI_INT, peer, 9, world,
                   requests));
  OK(MPI_Cancel(requests));
  OK(MPI_Wait(requests, statuses));
  OK(MPI_Test_cancelled(statuses, &cancelled));
  CHECK(cancelled);

  /* The copy that is sent outlasts the handle. */
  replaced[LENGTH(replaced) - 1] = 10 + rank;
  OK(MPI_Isendrecv_replace(replaced, LENGTH(replaced), MPI_INT, rank ? MPI_PROC_NULL : 1, 0,
                           MPI_PROC_NULL, 0, world, requests));
  OK(MPI_Request_free(requests));
  OK(MPI_Barrier(world));
  if (rank == 1) OK(MPI_Recv(replaced, LENGTH(replaced), MPI_INT, 0, 0, world, MPI_STATUS_IGNORE));
  CHECK_EQ(replaced[LENGTH(replaced) - 1], 10);
  OK(MPI_Barrier(world));

  if (!errors_return()) return;
  FAILS(MPI_Isendrecv(NULL, 0, MPI_INT, 2, 0, &value, 1, MPI_INT, peer, 1, world, requests),
        MPI_ERR_RANK);
  OK(MPI_Isendrecv(replaced, 2, MPI_INT, peer, 1, &value, 1, MPI_INT, peer, 1, world,
                   &requests[1]));
  FAILS(MPI_Waitall(2, requests, statuses), MPI_ERR_IN_STATUS);
  OK(statuses[0].MPI_ERROR);
  FAILS(statuses[1].MPI_ERROR, MPI_ERR_TRUNCATE);
  CHECK(requests[1] == MPI_REQUEST_NULL);
}

int main(void) {
  start();
  arguments_may_be_freed();
  hints_of_idup();
  null_peers();
  if (!vendor_is("Open MPI v5")) /* whose own cannot be cancelled */
    cancelled_freed_and_failed();
  return finish();
}
