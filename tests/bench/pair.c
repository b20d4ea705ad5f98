/* Eight-byte messages between two ranks. Prints nanoseconds: one way, and per message of a stream.
 * Each is the median of several rounds, so one interruption does not count. */
#include "clock.h"

#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

enum { ROUNDS = 15, ROUND_TRIPS = 10000, WINDOWS = 500, WINDOW = 64 };

static double latency(int rank) {
  double value = 0;
  for (int i = 0; i < ROUND_TRIPS; i++) {
    if (rank == 0) MPI_Send(&value, 1, MPI_DOUBLE, 1, 0, MPI_COMM_WORLD);
    MPI_Recv(&value, 1, MPI_DOUBLE, 1 - rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    if (rank == 1) MPI_Send(&value, 1, MPI_DOUBLE, 0, 0, MPI_COMM_WORLD);
  }
  return 2.0 * ROUND_TRIPS;
}

static double stream(int rank) {
  double values[WINDOW] = {0};
  MPI_Request requests[WINDOW];
  for (int i = 0; i < WINDOWS; i++) {
    for (int k = 0; k < WINDOW; k++) {
      if (rank == 0)
        MPI_Isend(&values[k], 1, MPI_DOUBLE, 1, 0, MPI_COMM_WORLD, &requests[k]);
      else
        MPI_Irecv(&values[k], 1, MPI_DOUBLE, 0, 0, MPI_COMM_WORLD, &requests[k]);
    }
    MPI_Waitall(WINDOW, requests, MPI_STATUSES_IGNORE);
    MPI_Barrier(MPI_COMM_WORLD);
  }
  return (double)WINDOWS * WINDOW;
}

static int ascending(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* `run` returns how many messages it has sent. */
static void report(const char *name, double (*run)(int rank), int rank) {
  double times[ROUNDS];
  for (int round = 0; round < ROUNDS; round++) {
    MPI_Barrier(MPI_COMM_WORLD);
    const double start = nanoseconds(CLOCK_MONOTONIC), messages = run(rank);
    times[round] = (nanoseconds(CLOCK_MONOTONIC) - start) / messages;
  }
  qsort(times, ROUNDS, sizeof *times, ascending);
  if (rank == 0) printf("%s %.2f\n", name, times[ROUNDS / 2]);
}

int main(int argc, char **argv) {
  int rank = 0;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  report("latency", latency, rank);
  report("streamed_message", stream, rank);
  return MPI_Finalize();
}
