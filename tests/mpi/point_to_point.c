/* Sends and receives in every mode, wildcards, probes and persistent requests. */
#include "check.h"

static void check_status(const MPI_Status *status, int source, int tag, int ints) {
  int count = -1;
  CHECK_EQ(status->MPI_SOURCE, source);
  CHECK_EQ(status->MPI_TAG, tag);
  OK(MPI_Get_count(status, MPI_INT, &count));
  CHECK_EQ(count, ints);
}

typedef int blocking_send(const void *, int, MPI_Datatype, int, int, MPI_Comm);
typedef int request_send(const void *, int, MPI_Datatype, int, int, MPI_Comm, MPI_Request *);

static void send_modes(void) {
  blocking_send *blocking[] = {MPI_Send, MPI_Ssend, MPI_Bsend, MPI_Rsend};
  request_send *immediate[] = {MPI_Isend, MPI_Issend, MPI_Ibsend, MPI_Irsend};
  request_send *persistent[] = {MPI_Send_init, MPI_Ssend_init, MPI_Bsend_init, MPI_Rsend_init};
  static char buffer[3 * (sizeof(int) + MPI_BSEND_OVERHEAD)];
  OK(MPI_Buffer_attach(buffer, sizeof buffer));

  for (int mode = 0; mode < LENGTH(blocking); mode++) {
    int sent = 10 * mode + rank, got[3] = {-1, -1, -1};
    MPI_Request receives[3], sends[2];
    MPI_Status statuses[3];
    for (int i = 0; i < 3; i++)
      OK(MPI_Irecv(&got[i], 1, MPI_INT, peer, i, MPI_COMM_WORLD, &receives[i]));
    OK(MPI_Barrier(MPI_COMM_WORLD));
    OK(blocking[mode](&sent, 1, MPI_INT, peer, 0, MPI_COMM_WORLD));
    OK(immediate[mode](&sent, 1, MPI_INT, peer, 1, MPI_COMM_WORLD, &sends[0]));
    OK(persistent[mode](&sent, 1, MPI_INT, peer, 2, MPI_COMM_WORLD, &sends[1]));
    OK(MPI_Start(&sends[1]));
    OK(MPI_Waitall(2, sends, MPI_STATUSES_IGNORE));
    CHECK(sends[0] == MPI_REQUEST_NULL && sends[1] != MPI_REQUEST_NULL);
    OK(MPI_Request_free(&sends[1]));
    CHECK(sends[1] == MPI_REQUEST_NULL);
    OK(MPI_Waitall(3, receives, statuses));
    for (int i = 0; i < 3; i++) {
      CHECK_EQ(got[i], 10 * mode + peer);
      check_status(&statuses[i], peer, i, 1);
    }
  }

  void *detached;
  int size;
  OK(MPI_Buffer_detach(&detached, &size));
  CHECK(detached == buffer);
  CHECK_EQ(size, sizeof buffer);
}

static void wildcards(void) {
  const int sources[] = {MPI_ANY_SOURCE, peer, MPI_ANY_SOURCE};
  const int tags[] = {7, MPI_ANY_TAG, MPI_ANY_TAG};
  for (int i = 0; i < LENGTH(sources); i++) {
    int got = -1;
    MPI_Status status;
    OK(MPI_Sendrecv(&rank, 1, MPI_INT, peer, 7, &got, 1, MPI_INT, sources[i], tags[i],
                    MPI_COMM_WORLD, &status));
    CHECK_EQ(got, peer);
    check_status(&status, peer, 7, 1);
    OK(MPI_Sendrecv_replace(&got, 1, MPI_INT, peer, 7, sources[i], tags[i], MPI_COMM_WORLD,
                            MPI_STATUS_IGNORE));
    CHECK_EQ(got, rank);
  }
}

static void null_process(void) {
  int value = 5, flag = 0;
  MPI_Status status;
  MPI_Message message;
  OK(MPI_Send(&value, 1, MPI_INT, MPI_PROC_NULL, 0, MPI_COMM_WORLD));
  OK(MPI_Recv(&value, 1, MPI_INT, MPI_PROC_NULL, 3, MPI_COMM_WORLD, &status));
  check_status(&status, MPI_PROC_NULL, MPI_ANY_TAG, 0);
  OK(MPI_Iprobe(MPI_PROC_NULL, 3, MPI_COMM_WORLD, &flag, &status));
  CHECK(flag);
  check_status(&status, MPI_PROC_NULL, MPI_ANY_TAG, 0);
  OK(MPI_Mprobe(MPI_PROC_NULL, 3, MPI_COMM_WORLD, &message, &status));
  CHECK(message == MPI_MESSAGE_NO_PROC);
  OK(MPI_Mrecv(&value, 1, MPI_INT, &message, &status));
  CHECK(message == MPI_MESSAGE_NULL);
  check_status(&status, MPI_PROC_NULL, MPI_ANY_TAG, 0);
  CHECK_EQ(value, 5);
}

static void probes(void) {
  const int sent[] = {rank, 20, 30};
  int got[3], flag = 1;
  MPI_Request sends[3], receive;
  MPI_Status status;
  MPI_Message message;
  OK(MPI_Iprobe(MPI_ANY_SOURCE, 99, MPI_COMM_WORLD, &flag, &status));
  CHECK(!flag);
  for (int i = 0; i < 3; i++)
    OK(MPI_Isend(sent, i + 1, MPI_INT, peer, 40 + i, MPI_COMM_WORLD, &sends[i]));

  OK(MPI_Probe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &status));
  check_status(&status, peer, 40, 1);
  OK(MPI_Recv(got, 3, MPI_INT, status.MPI_SOURCE, status.MPI_TAG, MPI_COMM_WORLD, &status));
  CHECK_INTS(got, peer);

  OK(MPI_Mprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &message, &status));
  check_status(&status, peer, 41, 2);
  OK(MPI_Mrecv(got, 3, MPI_INT, &message, MPI_STATUS_IGNORE));
  CHECK_INTS(got, peer, 20);

  while (OK(MPI_Improbe(peer, MPI_ANY_TAG, MPI_COMM_WORLD, &flag, &message, &status)) && !flag) {
  }
  OK(MPI_Imrecv(got, 3, MPI_INT, &message, &receive));
  CHECK(message == MPI_MESSAGE_NULL);
  OK(MPI_Wait(&receive, &status));
  check_status(&status, peer, 42, 3);
  CHECK_INTS(got, peer, 20, 30);
  OK(MPI_Waitall(3, sends, MPI_STATUSES_IGNORE));
  OK(MPI_Barrier(MPI_COMM_WORLD));
}

static void persistent_requests(void) {
  int sent, got;
  MPI_Request requests[2];
  MPI_Status statuses[2];
  OK(MPI_Recv_init(&got, 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &requests[0]));
  OK(MPI_Send_init(&sent, 1, MPI_INT, peer, 8, MPI_COMM_WORLD, &requests[1]));
  for (int round = 0; round < 3; round++) {
    sent = 10 * round + rank;
    OK(MPI_Startall(2, requests));
    OK(MPI_Waitall(2, requests, statuses));
    CHECK_EQ(got, 10 * round + peer);
    check_status(&statuses[0], peer, 8, 1);
  }
  OK(MPI_Wait(&requests[0], &statuses[0])); /* inactive: gives the empty status */
  check_status(&statuses[0], MPI_ANY_SOURCE, MPI_ANY_TAG, 0);
  for (int i = 0; i < 2; i++) OK(MPI_Request_free(&requests[i]));
}

static void largest_tag(void) {
  int *bound, flag, got;
  MPI_Status status;
  OK(MPI_Comm_get_attr(MPI_COMM_WORLD, MPI_TAG_UB, &bound, &flag));
  if (!CHECK(flag && *bound >= 32767)) return;
  OK(MPI_Sendrecv(&rank, 1, MPI_INT, peer, *bound, &got, 1, MPI_INT, peer, *bound, MPI_COMM_WORLD,
                  &status));
  check_status(&status, peer, *bound, 1);
}

int main(void) {
  start();
  send_modes();
  wildcards();
  null_process();
  probes();
  persistent_requests();
  largest_tag();
  return finish();
}
