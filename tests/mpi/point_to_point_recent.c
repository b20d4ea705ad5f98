/* What MPI 4.0 and 4.1 added to point-to-point: MPI_Isendrecv and the buffer functions. */
#include "observing.h"

static void nonblocking_exchange(MPI_Comm comm) {
  int got = -1;
  MPI_Request request;
  if (OK(MPI_Isendrecv(&rank, 1, MPI_INT, peer, 4, &got, 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG,
                       comm, &request))) {
    OK(MPI_Wait(&request, MPI_STATUS_IGNORE));
    CHECK_EQ(got, peer);
  }
  got = 10 + rank;
  if (OK(MPI_Isendrecv_replace(&got, 1, MPI_INT, peer, 4, peer, MPI_ANY_TAG, comm, &request))) {
    OK(MPI_Wait(&request, MPI_STATUS_IGNORE));
    CHECK_EQ(got, 10 + peer);
  }
}

static void buffered_exchange(MPI_Comm comm) {
  int got = -1;
  OK(MPI_Bsend(&rank, 1, MPI_INT, peer, 0, comm));
  OK(MPI_Recv(&got, 1, MPI_INT, peer, 0, comm, MPI_STATUS_IGNORE));
  CHECK_EQ(got, peer);
}

static void communicator_buffer(MPI_Comm comm, void *buffer, int size) {
  MPI_Request request;
  void *detached = NULL;
  int detached_size = -1;
  if (OK(MPI_Comm_attach_buffer(comm, buffer, size))) buffered_exchange(comm);
  OK(MPI_Comm_flush_buffer(comm));
  if (OK(MPI_Comm_iflush_buffer(comm, &request))) OK(MPI_Wait(&request, MPI_STATUS_IGNORE));
  if (OK(MPI_Comm_detach_buffer(comm, &detached, &detached_size))) {
    CHECK(detached == buffer);
    if (buffer != MPI_BUFFER_AUTOMATIC) CHECK_EQ(detached_size, size);
  }
}

/* These calls have no object, so their errors belong to MPI_COMM_SELF. */
static void process_buffer(void *buffer, int size) {
  MPI_Request request;
  OK(MPI_Buffer_attach(buffer, size));
  buffered_exchange(MPI_COMM_WORLD);
  OK(MPI_Buffer_flush());
  if (OK(MPI_Buffer_iflush(&request))) OK(MPI_Wait(&request, MPI_STATUS_IGNORE));
  OK(MPI_Buffer_detach(&buffer, &size));
}

/* An older vendor would take the sentinel for an address. */
static void automatic_process_buffer(void) {
  void *detached = NULL;
  int size;
  OK(MPI_Buffer_attach(MPI_BUFFER_AUTOMATIC, 0));
  buffered_exchange(MPI_COMM_WORLD);
  OK(MPI_Buffer_detach(&detached, &size));
  CHECK(detached == MPI_BUFFER_AUTOMATIC);
}

int main(void) {
  static char buffer[sizeof(int) + MPI_BSEND_OVERHEAD];
  MPI_Comm comm;
  start();
  record_errors();
  OK(MPI_Comm_dup(MPI_COMM_WORLD, &comm));
  nonblocking_exchange(comm);
  communicator_buffer(comm, buffer, sizeof buffer);
  communicator_buffer(comm, MPI_BUFFER_AUTOMATIC, 0);
  process_buffer(buffer, sizeof buffer);
  automatic_process_buffer();
  OK(MPI_Comm_free(&comm));
  return finish();
}
