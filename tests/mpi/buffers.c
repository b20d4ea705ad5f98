/* The send buffers of MPI 4.1: of communicators, of sessions and of the process. */
#include "sessions.h"

#include <malloc.h>

/* Ints. A message this long cannot leave before its receive is posted. */
enum { LONG = 1 << 20, ROOM = LONG * sizeof(int) + MPI_BSEND_OVERHEAD };

static int sent[LONG], got[LONG];
static char space[ROOM], other_space[ROOM];

static bool buffers_are_provided(void) { return vendor_is("mpi-trampoline"); }

static int send_long(MPI_Comm comm, int tag) {
  for (int i = 0; i < LONG; i++) sent[i] = i + tag;
  const int code = MPI_Bsend(sent, LONG, MPI_INT, peer, tag, comm);
  memset(sent, 0, sizeof sent);
  return code;
}

static void receive_long(MPI_Comm comm, int tag) {
  OK(MPI_Recv(got, LONG, MPI_INT, peer, tag, comm, MPI_STATUS_IGNORE));
  CHECK(got[0] == tag && got[LONG - 1] == LONG - 1 + tag);
}

#define CHECK_DETACHED(address, size, function, ...)                                               \
  do {                                                                                             \
    void *detached = NULL;                                                                         \
    MPI_Count length = -1;                                                                         \
    OK(function(__VA_ARGS__ &detached, &length));                                                  \
    CHECK(detached == (address) && (length == (size) || detached == MPI_BUFFER_AUTOMATIC));        \
  } while (0)

/* The first use in the process: the request is older than any buffer. */
static void persistent_send_chooses_at_each_start(MPI_Comm comm) {
  MPI_Datatype every_other;
  MPI_Request request;
  int values[3] = {0}, pair[2];
  OK(MPI_Type_vector(2, 1, 2, MPI_INT, &every_other));
  OK(MPI_Type_commit(&every_other));
  OK(MPI_Bsend_init(values, 1, every_other, peer, 0, comm, &request));
  OK(MPI_Type_free(&every_other));
  for (int round = 0; round < 3; round++) {
    if (round == 0) OK(MPI_Buffer_attach(space, ROOM));
    if (round == 1) OK(MPI_Comm_attach_buffer(comm, space, ROOM));
    if (round == 2) OK(MPI_Buffer_attach(MPI_BUFFER_AUTOMATIC, 0));
    values[0] = round, values[2] = rank;
    OK(MPI_Start(&request));
    OK(MPI_Wait(&request, MPI_STATUS_IGNORE));
    values[0] = -1;
    OK(MPI_Recv(pair, 2, MPI_INT, peer, 0, comm, MPI_STATUS_IGNORE));
    CHECK_INTS(pair, round, peer);
    if (round == 0) CHECK_DETACHED(space, ROOM, MPI_Buffer_detach_c, );
    if (round == 1) CHECK_DETACHED(space, ROOM, MPI_Comm_detach_buffer_c, comm, );
    if (round == 2) CHECK_DETACHED(MPI_BUFFER_AUTOMATIC, 0, MPI_Buffer_detach_c, );
  }
  OK(MPI_Request_free(&request));
}

static void size_is_a_limit(MPI_Comm comm) {
  OK(MPI_Buffer_attach(MPI_BUFFER_AUTOMATIC, 0));
  OK(MPI_Comm_attach_buffer(comm, space, ROOM));
  CHECK(MPI_Comm_attach_buffer(comm, other_space, ROOM) != MPI_SUCCESS);
  CHECK(MPI_Buffer_attach(other_space, ROOM) != MPI_SUCCESS);
  for (int round = 0; round < 2; round++) {
    OK(send_long(comm, 1));
    FAILS(send_long(comm, 2), MPI_ERR_BUFFER);
    for (int tag = 1; tag <= 3; tag++) OK(send_long(MPI_COMM_WORLD, tag));
    OK(MPI_Barrier(comm));
    receive_long(comm, 1);
    for (int tag = 3; tag >= 1; tag--) receive_long(MPI_COMM_WORLD, tag);
    OK(MPI_Comm_flush_buffer(comm));
  }
  FAILS(MPI_Bsend(sent, 1, MPI_INT, 9, 0, comm), MPI_ERR_RANK);
  FAILS(MPI_Bsend(NULL, 1, MPI_INT, peer, 0, comm), MPI_ERR_BUFFER);
  FAILS(MPI_Bsend(sent, -1, MPI_INT, peer, 0, comm), MPI_ERR_COUNT);
  OK(MPI_Bsend(sent, 1, MPI_INT, MPI_PROC_NULL, 0, comm));
  CHECK_DETACHED(space, ROOM, MPI_Comm_detach_buffer_c, comm, );
  CHECK_DETACHED(MPI_BUFFER_AUTOMATIC, 0, MPI_Buffer_detach_c, );
}

static void flush_waits_for_earlier_messages_only(MPI_Comm comm) {
  MPI_Request flush;
  int done = 1;
  OK(MPI_Comm_attach_buffer(comm, MPI_BUFFER_AUTOMATIC, 0));
  /* A peer in any call of Intel MPI may take the message early, so rank 1 stays outside. */
  if (rank == 0) await_peer_outside_mpi();
  if (rank == 1) signal_peer(), await_peer_outside_mpi();
  OK(send_long(comm, 1));
  OK(MPI_Comm_iflush_buffer(comm, &flush));
  OK(send_long(comm, 2));
  if (rank == 0) {
    OK(MPI_Test(&flush, &done, MPI_STATUS_IGNORE));
    CHECK(!done || vendor_defect(!buffers_are_provided(), "a nonblocking flush ends at once"));
    signal_peer();
  }
  OK(MPI_Barrier(comm));
  receive_long(comm, 1);
  if (buffers_are_provided()) OK(MPI_Wait(&flush, MPI_STATUS_IGNORE));
  receive_long(comm, 2);
  OK(MPI_Wait(&flush, MPI_STATUS_IGNORE));
  CHECK_DETACHED(MPI_BUFFER_AUTOMATIC, 0, MPI_Comm_detach_buffer_c, comm, );
}

static void flush_empties_the_process_buffer(MPI_Comm comm) {
  MPI_Request flush;
  OK(MPI_Buffer_attach(space, ROOM));
  for (int tag = 0; tag < 4; tag++) {
    OK(send_long(comm, tag));
    if (tag < 2) OK(MPI_Buffer_iflush(&flush));
    receive_long(comm, tag);
    OK(tag < 2 ? MPI_Wait(&flush, MPI_STATUS_IGNORE) : MPI_Buffer_flush());
  }
  CHECK_DETACHED(space, ROOM, MPI_Buffer_detach_c, );
}

static void every_form_of_send(MPI_Comm comm) {
  MPI_Request requests[3];
  MPI_Datatype absolute;
  MPI_Aint address;
  MPI_Status status;
  int value = 7 + rank, count = -1;
  OK(MPI_Get_address(&value, &address));
  OK(MPI_Type_create_hindexed_block(1, 1, &address, MPI_INT, &absolute));
  OK(MPI_Type_commit(&absolute));
  OK(MPI_Comm_attach_buffer_c(comm, space, ROOM));
  OK(MPI_Bsend_c(MPI_BOTTOM, 1, absolute, peer, 0, comm));
  OK(MPI_Ibsend(&value, 1, MPI_INT, peer, 1, comm, &requests[0]));
  OK(MPI_Ibsend_c(&value, 1, MPI_INT, peer, 2, comm, &requests[1]));
  OK(MPI_Bsend_init_c(&value, 1, MPI_INT, peer, 3, comm, &requests[2]));
  OK(MPI_Startall(1, &requests[2]));
  OK(MPI_Bsend(NULL, 0, MPI_INT, peer, 4, comm));
  OK(MPI_Waitall(3, requests, MPI_STATUSES_IGNORE));
  for (int tag = 0; tag <= 4; tag++) {
    got[0] = 7 + peer - (tag < 4);
    OK(MPI_Recv(got, 1, MPI_INT, peer, MPI_ANY_TAG, comm, &status));
    OK(MPI_Get_count(&status, MPI_INT, &count));
    CHECK(status.MPI_TAG == tag && count == (tag < 4) && got[0] == 7 + peer);
  }
  OK(MPI_Request_free(&requests[2]));
  OK(MPI_Type_free(&absolute));
  CHECK_DETACHED(space, ROOM, MPI_Comm_detach_buffer_c, comm, );
}

static void memory_is_flat_behind_a_waiting_message(MPI_Comm comm) {
  enum { ROUNDS = 20000, SLACK = 1 << 19 };
  size_t before = 0;
  OK(MPI_Buffer_attach(MPI_BUFFER_AUTOMATIC, 0));
  OK(send_long(comm, 1));
  for (int round = 0; round < ROUNDS; round++) {
    if (round == ROUNDS / 10) before = mallinfo2().uordblks;
    OK(MPI_Bsend(sent, 16, MPI_INT, 0, 0, MPI_COMM_SELF));
    OK(MPI_Recv(got, 16, MPI_INT, 0, 0, MPI_COMM_SELF, MPI_STATUS_IGNORE));
  }
  CHECK(mallinfo2().uordblks < before + SLACK);
  OK(MPI_Barrier(comm));
  receive_long(comm, 1);
  CHECK_DETACHED(MPI_BUFFER_AUTOMATIC, 0, MPI_Buffer_detach_c, );
}

/* Nothing else is attached, so only the session's buffer can take these. */
static void session_serves_its_descendants(void) {
  MPI_Session session = open_session(), stranger = open_session();
  MPI_Comm comms[5], foreign = comm_of_session(stranger, "stranger");
  MPI_Group whole, part;
  MPI_Request request;
  comms[0] = comm_of_session(session, "root");
  OK(MPI_Comm_idup(comms[0], &comms[1], &request));
  OK(MPI_Wait(&request, MPI_STATUS_IGNORE));
  OK(MPI_Comm_split(comms[1], 0, rank, &comms[2]));
  OK(MPI_Cart_create(comms[2], 1, (int[]){2}, (int[]){0}, 0, &comms[3]));
  OK(MPI_Comm_group(comms[3], &whole));
  OK(MPI_Group_incl(whole, 2, (int[]){0, 1}, &part));
  OK(MPI_Group_free(&whole));
  OK(MPI_Comm_create_from_group(part, "leaf", MPI_INFO_NULL, MPI_ERRORS_RETURN, &comms[4]));
  OK(MPI_Group_free(&part));

  OK(MPI_Session_attach_buffer(session, space, ROOM));
  CHECK(send_long(foreign, 0) != MPI_SUCCESS);
  for (int i = 0; i < LENGTH(comms); i++) {
    if (!OK(send_long(comms[i], i))) continue;
    OK(MPI_Session_iflush_buffer(session, &request));
    receive_long(comms[i], i);
    OK(i % 2 ? MPI_Session_flush_buffer(session) : MPI_SUCCESS);
    OK(MPI_Wait(&request, MPI_STATUS_IGNORE));
  }
  CHECK_DETACHED(space, ROOM, MPI_Session_detach_buffer_c, session, );
  for (int i = 0; i < LENGTH(comms); i++) OK(MPI_Comm_free(&comms[i]));
  OK(MPI_Comm_free(&foreign));
  OK(MPI_Session_finalize(&stranger));
  OK(MPI_Session_finalize(&session));
}

/* The next communicator may get the same handle, and must not get the buffer. */
static void freeing_detaches(void) {
  for (int round = 0; round < 2; round++) {
    MPI_Comm comm;
    OK(MPI_Comm_dup(MPI_COMM_WORLD, &comm));
    OK(MPI_Comm_attach_buffer(comm, MPI_BUFFER_AUTOMATIC, 0));
    if (rank == 0) OK(send_long(comm, 0));
    if (rank == 1) receive_long(comm, 0);
    OK(MPI_Comm_free(&comm));
  }
}

int main(void) {
  MPI_Comm comm;
  start();
  OK(MPI_Comm_dup(MPI_COMM_WORLD, &comm));
  persistent_send_chooses_at_each_start(comm);
  flush_empties_the_process_buffer(comm);
  size_is_a_limit(comm);
  flush_waits_for_earlier_messages_only(comm);
  every_form_of_send(comm);
  memory_is_flat_behind_a_waiting_message(comm);
  OK(MPI_Comm_free(&comm));
  freeing_detaches();
  session_serves_its_descendants();

  /* MPI_Finalize sees to this one. */
  OK(MPI_Buffer_attach(MPI_BUFFER_AUTOMATIC, 0));
  if (rank == 0) OK(send_long(MPI_COMM_WORLD, 5));
  if (rank == 1) receive_long(MPI_COMM_WORLD, 5);
  return finish();
}
