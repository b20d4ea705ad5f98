/* The wait and test families on arrays that mix null, finished and pending requests. */
#include "check.h"
#include "guarded.h"

static MPI_Request receive_from_self(int *value, int tag) {
  MPI_Request request;
  memset(&request, 0xAA, sizeof(MPI_Request));
  OK(MPI_Irecv(value, 1, MPI_INT, 0, tag, MPI_COMM_SELF, &request));
  return request;
}

static void send_to_self(int tag) { OK(MPI_Send(&tag, 1, MPI_INT, 0, tag, MPI_COMM_SELF)); }

#define GIVES_EMPTY_STATUS(call)                                                                   \
  do {                                                                                             \
    memset(&status, 0x2A, sizeof status);                                                          \
    OK(call);                                                                                      \
    OK(MPI_Get_count(&status, MPI_BYTE, &count));                                                  \
    CHECK(status.MPI_SOURCE == MPI_ANY_SOURCE && status.MPI_TAG == MPI_ANY_TAG && count == 0);     \
    CHECK(status.MPI_ERROR == MPI_SUCCESS || status.MPI_ERROR == 0x2A2A2A2A);                      \
  } while (0)

static void null_request(void) {
  MPI_Request request = MPI_REQUEST_NULL;
  MPI_Status status;
  int flag, index, count;
  GIVES_EMPTY_STATUS(MPI_Request_get_status(request, &flag, &status));
  CHECK_EQ(status.MPI_ERROR, MPI_SUCCESS);
  GIVES_EMPTY_STATUS(MPI_Wait(&request, &status));
  GIVES_EMPTY_STATUS(MPI_Test(&request, &flag, &status));
  GIVES_EMPTY_STATUS(MPI_Waitany(1, &request, &index, &status));
  GIVES_EMPTY_STATUS(MPI_Testany(1, &request, &index, &flag, &status));
  GIVES_EMPTY_STATUS(MPI_Waitall(1, &request, &status));
  GIVES_EMPTY_STATUS(MPI_Testall(1, &request, &flag, &status));
}

static void nothing_active(int count) {
  MPI_Request *requests = guarded(count * sizeof(MPI_Request));
  MPI_Status status, *statuses = guarded(count * sizeof status);
  int index = 0, done = 0, flag = 0, *indices = guarded(count * sizeof(int));
  for (int i = 0; i < count; i++) requests[i] = MPI_REQUEST_NULL;
  OK(MPI_Waitany(count, requests, &index, &status));
  CHECK_EQ(index, MPI_UNDEFINED);
  OK(MPI_Testany(count, requests, &index, &flag, MPI_STATUS_IGNORE));
  CHECK(flag && index == MPI_UNDEFINED);
  OK(MPI_Waitsome(count, requests, &done, indices, statuses));
  CHECK_EQ(done, MPI_UNDEFINED);
  OK(MPI_Testsome(count, requests, &done, indices, MPI_STATUSES_IGNORE));
  CHECK_EQ(done, MPI_UNDEFINED);
  OK(MPI_Testall(count, requests, &flag, statuses));
  CHECK(flag);
  OK(MPI_Waitall(count, requests, statuses));
  for (int i = 0; i < count; i++) {
    CHECK(requests[i] == MPI_REQUEST_NULL);
    CHECK_EQ(statuses[i].MPI_SOURCE, MPI_ANY_SOURCE);
    CHECK_EQ(statuses[i].MPI_TAG, MPI_ANY_TAG);
  }
}

static void null_arrays(void) {
  int flag = 0;
  OK(MPI_Waitall(0, NULL, MPI_STATUSES_IGNORE));
  OK(MPI_Testall(0, NULL, &flag, MPI_STATUSES_IGNORE));
  CHECK(flag);
}

static void one_at_a_time(void) {
  int values[5], index, done, flag, indices[5];
  MPI_Request requests[5] = {MPI_REQUEST_NULL}, before[5];
  MPI_Status statuses[5];
  for (int i = 1; i < 5; i++) requests[i] = receive_from_self(&values[i], i);
  memcpy(before, requests, sizeof before);

  OK(MPI_Test(&requests[1], &flag, statuses));
  CHECK(!flag);
  OK(MPI_Testany(5, requests, &index, &flag, statuses));
  CHECK(!flag && index == MPI_UNDEFINED);
  OK(MPI_Testsome(5, requests, &done, indices, statuses));
  CHECK_EQ(done, 0);
  send_to_self(3);
  OK(MPI_Testall(5, requests, &flag, statuses));
  CHECK(!flag && memcmp(before, requests, sizeof before) == 0);

  do OK(MPI_Request_get_status(requests[3], &flag, statuses));
  while (!flag);
  CHECK_EQ(statuses[0].MPI_TAG, 3);
  OK(MPI_Waitany(5, requests, &index, statuses));
  CHECK(index == 3 && statuses[0].MPI_TAG == 3);
  send_to_self(4);
  OK(MPI_Waitsome(5, requests, &done, indices, statuses));
  CHECK(done == 1 && indices[0] == 4 && statuses[0].MPI_TAG == 4);
  send_to_self(2);
  do OK(MPI_Testsome(5, requests, &done, indices, statuses));
  while (done == 0);
  CHECK(done == 1 && indices[0] == 2 && statuses[0].MPI_TAG == 2);
  CHECK(requests[1] == before[1]);
  send_to_self(1);
  do OK(MPI_Testany(5, requests, &index, &flag, statuses));
  while (!flag);
  CHECK(index == 1 && statuses[0].MPI_TAG == 1);

  CHECK_INTS(values + 1, 1, 2, 3, 4);
  for (int i = 0; i < 5; i++) CHECK(requests[i] == MPI_REQUEST_NULL);
}

/* Vendors give operations that finish at once the same handle. */
static void shared_handles(void) {
  enum { COUNT = 16 };
  MPI_Request requests[COUNT];
  bool seen[COUNT] = {false};
  for (int i = 0; i < COUNT; i++)
    OK(MPI_Isend(&rank, 1, MPI_INT, MPI_PROC_NULL, 0, MPI_COMM_WORLD, &requests[i]));
  for (int i = 0; i < COUNT; i++) {
    int index;
    OK(MPI_Waitany(COUNT, requests, &index, MPI_STATUS_IGNORE));
    if (CHECK(index >= 0 && index < COUNT && !seen[index])) seen[index] = true;
  }
}

/* A handle's value comes back at once, for an operation of another kind. */
static void reused_handles(void) {
  const MPI_Datatype type = MPI_INT;
  const int one = 1, at = 0;
  for (int i = 0; i < 100; i++) {
    int got = -1;
    MPI_Request request;
    MPI_Status status;
    OK(MPI_Ialltoallw(&i, &one, &at, &type, &got, &one, &at, &type, MPI_COMM_SELF, &request));
    OK(MPI_Wait(&request, MPI_STATUS_IGNORE));
    CHECK_EQ(got, i);
    request = receive_from_self(&got, MPI_ANY_TAG);
    send_to_self(i + 1);
    OK(MPI_Wait(&request, &status));
    CHECK(got == i + 1 && status.MPI_TAG == i + 1);
  }
}

int main(void) {
  start();
  null_request();
  nothing_active(0);
  nothing_active(1);
  nothing_active(3);
  null_arrays();
  one_at_a_time();
  shared_handles();
  reused_handles();
  return finish();
}
