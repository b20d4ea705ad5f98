/* An error handler that never returns, by longjmp here as by an exception in C++. The failed call's
 * outputs must be converted all the same, and its temporaries freed. */
#include "check.h"

#include <malloc.h>
#include <setjmp.h>

enum { MANY = 3000 };

static jmp_buf landing;
static int caught_code;

static void leave(MPI_Comm *comm, int *code, ...) {
  (void)comm;
  caught_code = *code;
  longjmp(landing, 1);
}

#define LEAVES(call)                                                                               \
  do {                                                                                             \
    if (!setjmp(landing)) {                                                                        \
      call;                                                                                        \
      CHECK(!"the handler has left " #call);                                                       \
    }                                                                                              \
  } while (0)

/* Static, since locals that change are undefined after longjmp. */
static MPI_Request requests[MANY];
static MPI_Status statuses[MANY];
static int inbox[2];

/* The first message fits and the second is truncated. Both have arrived when this returns. */
static void post_receives(int count) {
  static const int outbox[4];
  for (int i = 0; i < count; i++) requests[i] = MPI_REQUEST_NULL;
  OK(MPI_Irecv(&inbox[0], 1, MPI_INT, peer, 5, MPI_COMM_WORLD, &requests[0]));
  OK(MPI_Irecv(&inbox[1], 1, MPI_INT, peer, 6, MPI_COMM_WORLD, &requests[count - 1]));
  OK(MPI_Send(outbox, 1, MPI_INT, peer, 5, MPI_COMM_WORLD));
  OK(MPI_Send(outbox, 4, MPI_INT, peer, 6, MPI_COMM_WORLD));
  OK(MPI_Sendrecv(NULL, 0, MPI_INT, peer, 7, NULL, 0, MPI_INT, peer, 7, MPI_COMM_WORLD,
                  MPI_STATUS_IGNORE));
}

static void check_after_array(int last_status) {
  CHECK(requests[0] == MPI_REQUEST_NULL);
  CHECK_EQ(statuses[0].MPI_SOURCE, peer);
  CHECK_EQ(statuses[0].MPI_TAG, 5);
  FAILS(statuses[last_status].MPI_ERROR, MPI_ERR_TRUNCATE);
}

static void wait_for_all(int count) {
  post_receives(count);
  LEAVES(MPI_Waitall(count, requests, statuses));
  check_after_array(count - 1);
  CHECK(requests[count - 1] == MPI_REQUEST_NULL);
}

static void wait_for_some(void) {
  static int done, indices[2];
  post_receives(2);
  LEAVES(MPI_Waitsome(2, requests, &done, indices, statuses));
  if (CHECK_EQ(done, 2)) check_after_array(1);
}

static void wait_for_one(void) {
  post_receives(2);
  OK(MPI_Wait(&requests[0], MPI_STATUS_IGNORE));
  statuses[0].MPI_TAG = -77;
  LEAVES(MPI_Wait(&requests[1], statuses));
  FAILS(caught_code, MPI_ERR_TRUNCATE);
  CHECK(requests[1] == MPI_REQUEST_NULL);
  CHECK_EQ(statuses[0].MPI_TAG, 6);
}

static void make_bad_struct(void) {
  static int lengths[MANY] = {-1};
  static MPI_Aint places[MANY];
  static MPI_Datatype types[MANY], made;
  for (int i = 0; i < MANY; i++) types[i] = MPI_INT;
  LEAVES(MPI_Type_create_struct(MANY, lengths, places, types, &made));
}

int main(void) {
  start();
  MPI_Errhandler handler;
  OK(MPI_Comm_create_errhandler(leave, &handler));
  OK(MPI_Comm_set_errhandler(MPI_COMM_WORLD, handler));
  OK(MPI_Comm_set_errhandler(MPI_COMM_SELF, handler));
  OK(MPI_Errhandler_free(&handler));
  wait_for_one();
  if (!vendor_defect(is_mpich_3(), "MPI_Waitsome calls no error handler")) wait_for_some();
  wait_for_all(2);
  LEAVES(MPI_Comm_call_errhandler(MPI_COMM_WORLD, MPI_ERR_OTHER));
  FAILS(caught_code, MPI_ERR_OTHER);

  wait_for_all(MANY);
  const size_t before = mallinfo2().uordblks;
  for (int round = 0; round < 100; round++) {
    wait_for_all(MANY);
    make_bad_struct();
  }
  CHECK(mallinfo2().uordblks < before + 50 * sizeof(int[MANY]));
  return finish();
}
