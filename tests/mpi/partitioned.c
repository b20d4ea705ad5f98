/* Partitioned communication. */
#include "unsupported.h"

enum { PARTITIONS = 4, TAG = 3 };

static void send_partitions(MPI_Comm comm) {
  int data[PARTITIONS] = {0};
  MPI_Request request;
  if (!SUPPORTED(comm, MPI_Psend_init, data, PARTITIONS, 1, MPI_INT, 1, TAG, comm, MPI_INFO_NULL,
                 &request))
    return;
  for (int round = 0; round < 2; round++) {
    for (int i = 0; i < PARTITIONS; i++) data[i] = 10 * round + i;
    OK(MPI_Start(&request));
    OK(MPI_Pready(3, request));
    OK(MPI_Pready_range(1, 2, request));
    OK(MPI_Pready_list(1, (int[]){0}, request));
    OK(MPI_Wait(&request, MPI_STATUS_IGNORE));
  }
  OK(MPI_Request_free(&request));
}

static void receive_partitions(MPI_Comm comm) {
  int data[PARTITIONS];
  MPI_Request request;
  MPI_Status status;
  if (!SUPPORTED(comm, MPI_Precv_init, data, PARTITIONS, 1, MPI_INT, 0, TAG, comm, MPI_INFO_NULL,
                 &request))
    return;
  for (int round = 0; round < 2; round++) {
    int arrived = 0, first = 10 * round;
    OK(MPI_Start(&request));
    while (OK(MPI_Parrived(request, 2, &arrived)) && !arrived) {
    }
    CHECK_EQ(data[2], first + 2);
    OK(MPI_Wait(&request, &status));
    CHECK_INTS(data, first, first + 1, first + 2, first + 3);
    CHECK_EQ(status.MPI_SOURCE, 0);
    CHECK_EQ(status.MPI_TAG, TAG);
  }
  OK(MPI_Request_free(&request));
}

int main(void) {
  MPI_Comm comm;
  start();
  record_errors();
  OK(MPI_Comm_dup(MPI_COMM_WORLD, &comm));
  if (rank == 0)
    send_partitions(comm);
  else
    receive_partitions(comm);
  OK(MPI_Comm_free(&comm));
  return finish();
}
