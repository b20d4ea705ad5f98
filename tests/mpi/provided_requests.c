/* MPI_Request_get_status_any, _all and _some tell what is complete and complete nothing. */
#include "observing.h"

static void await(MPI_Request request) {
  for (int done = 0; !done && OK(MPI_Request_get_status(request, &done, MPI_STATUS_IGNORE));) {
  }
}

/* `want` is the one complete request's index, or MPI_UNDEFINED. */
static void check_seen(int count, const MPI_Request requests[], int want, bool any_pending) {
  int index = -1, flag = -1, complete = -1, indices[4] = {-1};
  OK(MPI_Request_get_status_any(count, requests, &index, &flag, MPI_STATUS_IGNORE));
  CHECK_EQ(index, want);
  CHECK_EQ(flag, want != MPI_UNDEFINED || !any_pending);
  OK(MPI_Request_get_status_all(count, requests, &flag, MPI_STATUSES_IGNORE));
  CHECK_EQ(flag, !any_pending);
  OK(MPI_Request_get_status_some(count, requests, &complete, indices, MPI_STATUSES_IGNORE));
  CHECK_EQ(complete, want != MPI_UNDEFINED ? 1 : any_pending ? 0 : MPI_UNDEFINED);
  if (complete == 1) CHECK_EQ(indices[0], want);
}

static void receives(void) {
  int got[2], flag, index, complete, indices[3], count;
  MPI_Request requests[3] = {MPI_REQUEST_NULL};
  MPI_Status statuses[3];
  check_seen(0, NULL, MPI_UNDEFINED, false);
  check_seen(1, requests, MPI_UNDEFINED, false);
  for (int i = 0; i < 2; i++)
    OK(MPI_Irecv(&got[i], 1, MPI_INT, 0, 10 + i, MPI_COMM_SELF, &requests[1 + i]));
  check_seen(3, requests, MPI_UNDEFINED, true);

  OK(MPI_Send(&rank, 1, MPI_INT, 0, 11, MPI_COMM_SELF));
  await(requests[2]);
  check_seen(3, requests, 2, true);
  statuses[0].MPI_ERROR = 77;
  OK(MPI_Request_get_status_any(3, requests, &index, &flag, statuses));
  OK(MPI_Get_count(statuses, MPI_INT, &count));
  CHECK(statuses[0].MPI_TAG == 11 && statuses[0].MPI_ERROR == 77 && count == 1);

  OK(MPI_Send(&rank, 1, MPI_INT, 0, 10, MPI_COMM_SELF));
  await(requests[1]);
  OK(MPI_Request_get_status_some(3, requests, &complete, indices, statuses));
  CHECK(complete == 2 && statuses[0].MPI_TAG == 10 && statuses[1].MPI_TAG == 11);
  CHECK_INTS(indices, 1, 2);
  OK(MPI_Request_get_status_all(3, requests, &flag, statuses));
  CHECK(flag && statuses[0].MPI_TAG == MPI_ANY_TAG && statuses[2].MPI_TAG == 11);
  OK(MPI_Waitall(3, requests, statuses));
  CHECK_EQ(statuses[1].MPI_TAG, 10);
}

#define CHECK_COMPLETE(request)                                                                    \
  do {                                                                                             \
    int before = failed_checks;                                                                    \
    await(request);                                                                                \
    check_seen(1, &(request), 0, false);                                                           \
    OK(MPI_Wait(&(request), MPI_STATUS_IGNORE));                                                   \
    CHECK_EQ(failed_checks, before);                                                               \
  } while (0)

/* The statuses of these say little, yet they are not inactive. */
static void other_operations(void) {
  MPI_Request request;
  int got;
  OK(MPI_Isend(&rank, 1, MPI_INT, peer, 0, MPI_COMM_WORLD, &request));
  OK(MPI_Recv(&got, 1, MPI_INT, peer, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE));
  CHECK_COMPLETE(request);
  OK(MPI_Isend(&rank, 1, MPI_INT, MPI_PROC_NULL, 0, MPI_COMM_WORLD, &request));
  CHECK_COMPLETE(request);
  OK(MPI_Irecv(&got, 1, MPI_INT, MPI_PROC_NULL, 0, MPI_COMM_WORLD, &request));
  CHECK_COMPLETE(request);
  OK(MPI_Irecv(&got, 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_SELF, &request));
  OK(MPI_Cancel(&request));
  CHECK_COMPLETE(request);
  OK(MPI_Ibarrier(MPI_COMM_WORLD, &request));
  CHECK_COMPLETE(request);
  OK(MPI_Ibarrier(MPI_COMM_SELF, &request));
  CHECK_COMPLETE(request);
  OK(MPI_Iallreduce(&rank, &got, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD, &request));
  CHECK_COMPLETE(request);
}

static void one_sided(void) {
  MPI_Request request;
  MPI_Win win;
  void *base;
  OK(MPI_Win_allocate(sizeof rank, 1, MPI_INFO_NULL, MPI_COMM_WORLD, &base, &win));
  OK(MPI_Win_lock_all(0, win));
  OK(MPI_Rput(&rank, 1, MPI_INT, peer, 0, 1, MPI_INT, win, &request));
  CHECK_COMPLETE(request);
  OK(MPI_Win_unlock_all(win));
  OK(MPI_Win_free(&win));
}

static void persistent_collective(void) {
  MPI_Request request;
  if (!OK(MPI_Barrier_init(MPI_COMM_WORLD, MPI_INFO_NULL, &request))) return;
  OK(MPI_Start(&request));
  CHECK_COMPLETE(request);
  check_seen(1, &request, MPI_UNDEFINED, false);
  OK(MPI_Request_free(&request));
}

static void persistent(void) {
  MPI_Request receive, send;
  int got;
  OK(MPI_Recv_init(&got, 1, MPI_INT, peer, 0, MPI_COMM_WORLD, &receive));
  OK(MPI_Send_init(&rank, 1, MPI_INT, peer, 0, MPI_COMM_WORLD, &send));
  for (int round = 0; round < 2; round++) {
    check_seen(1, &receive, MPI_UNDEFINED, false);
    check_seen(1, &send, MPI_UNDEFINED, false);
    OK(MPI_Start(&receive));
    OK(MPI_Start(&send));
    CHECK_COMPLETE(receive);
    CHECK_COMPLETE(send);
  }
  OK(MPI_Request_free(&receive));
  OK(MPI_Request_free(&send));
}

int main(void) {
  start();
  receives();
  other_operations();
  one_sided();
  if (!vendor_defect(is_recent_mpich(), "asking about a persistent request makes it inactive")) {
    persistent();
    persistent_collective();
  }
  return finish();
}
