/* What provided requests cost, on one rank. It needs MPI 4.
 *   provided time    prints each pattern's nanoseconds per unit
 *   provided count   as in calls.c
 */
#include "patterns.h"

enum { EXCHANGES = 4000, MOST = 40000 };

static int sent = 1, received[MOST], indices[EXCHANGES];
static MPI_Request requests[2 * MOST];

static void persistent_allreduce(long repeats) {
  MPI_Allreduce_init(&sent, received, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD, MPI_INFO_NULL, requests);
  while (repeats--) MPI_Start(requests), MPI_Wait(requests, MPI_STATUS_IGNORE);
  MPI_Request_free(requests);
}

static void waitsome(long repeats) {
  while (repeats--) {
    for (int i = 0; i < EXCHANGES; i++)
      MPI_Isendrecv(&sent, 1, MPI_INT, 0, i, &received[i], 1, MPI_INT, 0, i, MPI_COMM_WORLD,
                    &requests[i]);
    for (int done = 0; done != MPI_UNDEFINED;)
      MPI_Waitsome(EXCHANGES, requests, &done, indices, MPI_STATUSES_IGNORE);
  }
}

static void message(long repeats) {
  MPI_Status status;
  while (repeats--) {
    MPI_Irecv(received, 1, MPI_INT, 0, 7, MPI_COMM_WORLD, requests);
    MPI_Send(&sent, 1, MPI_INT, 0, 7, MPI_COMM_WORLD);
    MPI_Wait(requests, &status);
  }
}

static void first_round(long repeats, int count) {
  while (repeats--) {
    for (int i = 0; i < count; i++) {
      MPI_Precv_init(&received[i], 1, 1, MPI_INT, 0, i, MPI_COMM_WORLD, MPI_INFO_NULL,
                     &requests[i]);
      MPI_Psend_init(&sent, 1, 1, MPI_INT, 0, i, MPI_COMM_WORLD, MPI_INFO_NULL,
                     &requests[count + i]);
    }
    MPI_Startall(2 * count, requests);
    for (int i = 0; i < count; i++) MPI_Pready(0, requests[count + i]);
    MPI_Waitall(2 * count, requests, MPI_STATUSES_IGNORE);
    for (int i = 0; i < 2 * count; i++) MPI_Request_free(&requests[i]);
  }
}
static void few_transfers(long repeats) { first_round(repeats, MOST / 10); }
static void many_transfers(long repeats) { first_round(repeats, MOST); }

static const struct pattern patterns[] = {
    {"message_before", message, 1, 10000, 200000},
    {"persistent_allreduce", persistent_allreduce, 1, 10000, 200000},
    {"waitsome_of_4000", waitsome, EXCHANGES, 1, 10},
    {"message_after", message, 1, 10000, 200000},
    {"transfer_of_4000", few_transfers, MOST / 10, 1, 10},
    {"transfer_of_40000", many_transfers, MOST, 1, 1},
};

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  if (argc != 2) return EXIT_FAILURE;
  run_patterns(argv[1], patterns, sizeof patterns / sizeof *patterns);
  return MPI_Finalize();
}
