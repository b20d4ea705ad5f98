/* Prints the processor time of a call, in nanoseconds, while 1 to 8 threads make it. */
#include "clock.h"

#include <mpi.h>
#include <pthread.h>
#include <stdio.h>

enum { MOST_THREADS = 8, CALLS = 3000000 };

static void *call(void *time_per_call) {
  int rank = 0;
  const double start = nanoseconds(CLOCK_THREAD_CPUTIME_ID);
  for (int i = 0; i < CALLS; i++) MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  *(double *)time_per_call = (nanoseconds(CLOCK_THREAD_CPUTIME_ID) - start) / CALLS;
  return NULL;
}

int main(int argc, char **argv) {
  int provided = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_MULTIPLE, &provided);
  for (int count = 1; count <= MOST_THREADS; count *= 2) {
    pthread_t threads[MOST_THREADS];
    double times[MOST_THREADS], sum = 0;
    for (int i = 0; i < count; i++)
      if (pthread_create(&threads[i], NULL, call, &times[i])) MPI_Abort(MPI_COMM_WORLD, 1);
    for (int i = 0; i < count; i++) {
      pthread_join(threads[i], NULL);
      sum += times[i];
    }
    printf("comm_rank_in_%d_threads %.3f\n", count, sum / count);
  }
  return MPI_Finalize();
}
