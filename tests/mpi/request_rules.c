/* A provided request acts as a native one. */
#include "observing.h"

static void add_pairs(void *in, void *sum, int *count, MPI_Datatype *type) {
  (void)type;
  for (int i = 0; i < 2 * *count; i++) ((int *)sum)[i] += ((int *)in)[i];
}

static void spoil(void *in, void *sum, int *count, MPI_Datatype *type) {
  (void)in, (void)count, (void)type;
  *(int *)sum = -1;
}

/* The new objects take the places of the freed ones, if those are gone. */
static void collective_outlives_its_handles(void) {
  MPI_Comm comm;
  MPI_Datatype type;
  MPI_Op op;
  MPI_Request request;
  int in[2], out[2];
  OK(MPI_Comm_dup(MPI_COMM_WORLD, &comm));
  OK(MPI_Type_contiguous(2, MPI_INT, &type));
  OK(MPI_Type_commit(&type));
  OK(MPI_Op_create(add_pairs, 1, &op));
  OK(MPI_Allreduce_init(in, out, 1, type, op, comm, MPI_INFO_NULL, &request));
  OK(MPI_Comm_free(&comm));
  OK(MPI_Type_free(&type));
  OK(MPI_Op_free(&op));
  OK(MPI_Comm_dup(MPI_COMM_SELF, &comm));
  OK(MPI_Type_contiguous(3, MPI_CHAR, &type));
  OK(MPI_Op_create(spoil, 1, &op));
  for (int round = 1; round <= 3; round++) {
    in[0] = round + rank, in[1] = 10 * round;
    OK(MPI_Start(&request));
    OK(MPI_Wait(&request, MPI_STATUS_IGNORE));
    CHECK_INTS(out, 2 * round + 1, 20 * round);
  }
  OK(MPI_Request_free(&request));
  OK(MPI_Comm_free(&comm));
  OK(MPI_Type_free(&type));
  OK(MPI_Op_free(&op));
}

static void refused_exchange_posts_nothing(void) {
  int stale = -1, in = -1;
  MPI_Comm comm;
  MPI_Request request;
  OK(MPI_Comm_dup(MPI_COMM_WORLD, &comm));
  record_errors_of(comm);
  MPI_Isendrecv(&stale, 1, MPI_INT, 99, 0, &stale, 1, MPI_INT, peer, 0, comm, &request);
  CHECK_EQ(take_raised().calls, 1);
  MPI_Isendrecv(&stale, 1, MPI_INT, peer, 0, &in, 1, MPI_INT, 99, 0, comm, &request);
  CHECK_EQ(take_raised().calls, 1);
  OK(MPI_Barrier(comm));
  OK(MPI_Sendrecv(&rank, 1, MPI_INT, peer, 0, &in, 1, MPI_INT, peer, 0, comm, MPI_STATUS_IGNORE));
  CHECK(stale == -1 && in == peer);
  OK(MPI_Comm_free(&comm));
}

static void several_duplications_at_once(void) {
  MPI_Info hints;
  OK(MPI_Info_create(&hints));
  OK(MPI_Info_set(hints, "mpi_assert_no_any_source", "true"));
  for (int round = 0; round < 20; round++) {
    MPI_Comm copies[3];
    MPI_Request requests[3];
    if (rank == round % 2) usleep(2000);
    for (int i = 0; i < 3; i++)
      OK(MPI_Comm_idup_with_info(MPI_COMM_WORLD, hints, &copies[i], &requests[i]));
    OK(MPI_Waitall(3, requests, MPI_STATUSES_IGNORE));
    for (int i = 0; i < 3; i++) {
      int sum = 0;
      OK(MPI_Allreduce(&i, &sum, 1, MPI_INT, MPI_SUM, copies[i]));
      CHECK_EQ(sum, 2 * i);
      OK(MPI_Comm_free(&copies[i]));
    }
  }
  OK(MPI_Info_free(&hints));
}

/* One request is complete from the start, and the other is renewed whenever it is returned. */
static void waitany_starves_neither(bool ordinary_waits) {
  int in[2], index = 1;
  MPI_Request requests[2];
  for (int round = 0; round < 100 && index != 0; round++) {
    for (int i = round > 0; i < 2; i++)
      OK((i == 0) == ordinary_waits
             ? MPI_Irecv(&in[i], 1, MPI_INT, MPI_PROC_NULL, 0, MPI_COMM_SELF, &requests[i])
             : MPI_Isendrecv(&rank, 1, MPI_INT, 0, 0, &in[i], 1, MPI_INT, 0, 0, MPI_COMM_SELF,
                             &requests[i]));
    OK(MPI_Waitany(2, requests, &index, MPI_STATUS_IGNORE));
  }
  CHECK_EQ(index, 0);
  OK(MPI_Waitall(2, requests, MPI_STATUSES_IGNORE));
}

static void waitall_sets_each_error(void) {
  int in, values[2] = {0};
  MPI_Request requests[3];
  MPI_Status statuses[3] = {{.MPI_ERROR = -1}, {.MPI_ERROR = -1}, {.MPI_ERROR = -1}};
  OK(MPI_Isendrecv(&rank, 1, MPI_INT, peer, 0, &in, 1, MPI_INT, peer, 0, MPI_COMM_WORLD, requests));
  for (int i = 1; i < 3; i++)
    OK(MPI_Bcast_init(&values[i - 1], 1, MPI_INT, 0, MPI_COMM_WORLD, MPI_INFO_NULL, &requests[i]));
  OK(MPI_Start(&requests[1]));
  OK(MPI_Waitall(3, requests, statuses));
  for (int i = 0; i < 3; i++) CHECK_EQ(statuses[i].MPI_ERROR, MPI_SUCCESS);
  for (int i = 1; i < 3; i++) OK(MPI_Request_free(&requests[i]));
}

static void more_collectives_than_communicators(void) {
  enum { COUNT = 2500 };
  static MPI_Request requests[COUNT];
  static int values[COUNT];
  /* Only where the vendor's own init call does not wait either. */
  const bool is_local = vendor_is("Intel(R) MPI");
  if (is_local && rank == 1) await_peer_outside_mpi();
  for (int i = 0; i < COUNT; i++) {
    values[i] = rank == 0 ? i : -1;
    OK(MPI_Bcast_init(&values[i], 1, MPI_INT, 0, MPI_COMM_WORLD, MPI_INFO_NULL, &requests[i]));
  }
  if (is_local && rank == 0) signal_peer();
  OK(MPI_Startall(COUNT, requests));
  OK(MPI_Waitall(COUNT, requests, MPI_STATUSES_IGNORE));
  for (int i = 0; i < COUNT && CHECK_EQ(values[i], i); i++) OK(MPI_Request_free(&requests[i]));
}

static void replace_at_absolute_address(void) {
  int value = 50 + rank;
  MPI_Aint address;
  MPI_Datatype absolute;
  MPI_Request request;
  OK(MPI_Get_address(&value, &address));
  OK(MPI_Type_create_hindexed(1, (int[]){1}, &address, MPI_INT, &absolute));
  OK(MPI_Type_commit(&absolute));
  OK(MPI_Isendrecv_replace(MPI_BOTTOM, 1, absolute, peer, 4, peer, 4, MPI_COMM_WORLD, &request));
  OK(MPI_Type_free(&absolute));
  OK(MPI_Wait(&request, MPI_STATUS_IGNORE));
  CHECK_EQ(value, 50 + peer);
}

static void buffered_send_takes_the_buffer_of_its_start(void) {
  static char first[1024];
  int in = -1, size;
  void *detached;
  MPI_Request request;
  OK(MPI_Buffer_attach(first, sizeof first));
  OK(MPI_Bsend_init(&rank, 1, MPI_INT, peer, 5, MPI_COMM_WORLD, &request));
  OK(MPI_Buffer_detach(&detached, &size));
  OK(MPI_Buffer_attach(MPI_BUFFER_AUTOMATIC, 0));
  OK(MPI_Start(&request));
  OK(MPI_Wait(&request, MPI_STATUS_IGNORE));
  OK(MPI_Recv(&in, 1, MPI_INT, peer, 5, MPI_COMM_WORLD, MPI_STATUS_IGNORE));
  CHECK_EQ(in, peer);
  OK(MPI_Request_free(&request));
  OK(MPI_Buffer_detach(&detached, &size));
}

static void freeing_a_communicator_waits_for_no_receiver(void) {
  static int data[1 << 18];
  MPI_Comm comm;
  OK(MPI_Comm_dup(MPI_COMM_WORLD, &comm));
  if (rank == 0) {
    data[LENGTH(data) - 1] = 6;
    OK(MPI_Comm_attach_buffer(comm, MPI_BUFFER_AUTOMATIC, 0));
    OK(MPI_Bsend(data, LENGTH(data), MPI_INT, 1, 0, comm));
    OK(MPI_Comm_free(&comm));
  }
  OK(MPI_Barrier(MPI_COMM_WORLD));
  if (rank == 1) {
    OK(MPI_Recv(data, LENGTH(data), MPI_INT, 0, 0, comm, MPI_STATUS_IGNORE));
    CHECK_EQ(data[LENGTH(data) - 1], 6);
    OK(MPI_Comm_free(&comm));
  }
}

int main(void) {
  start();
  /* Before any call that makes an existing binary's waits take the long way. */
  waitall_sets_each_error();
  collective_outlives_its_handles();
  several_duplications_at_once();
  waitany_starves_neither(true);
  if (!vendor_defect(vendor_is("Open MPI v5"), "MPI_Waitany makes no progress if it need not"))
    waitany_starves_neither(false);
  more_collectives_than_communicators();
  replace_at_absolute_address();
  buffered_send_takes_the_buffer_of_its_start();
  freeing_a_communicator_waits_for_no_receiver();
  if (errors_return()) refused_exchange_posts_nothing();
  return finish();
}
