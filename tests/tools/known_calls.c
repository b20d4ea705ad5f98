/* On two ranks, each sends five messages of rank + 1 ints, and takes part in two collectives. With
 * an argument, three waves of four threads each ask for the rank a thousand times. */
#include <mpi.h>
#include <pthread.h>
#include <stddef.h>

static void *ask_for_rank(void *unused) {
  for (int i = 0, rank; i < 1000; i++) MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  return unused;
}

int main(int argc, char **argv) {
  int rank, level, out[6] = {0}, in[6];
  MPI_Request request;
  MPI_Init_thread(&argc, &argv, argc > 1 ? MPI_THREAD_MULTIPLE : MPI_THREAD_SINGLE, &level);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  for (int i = 0; i < 5; i++) {
    MPI_Irecv(in, 2, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &request);
    MPI_Send(out, rank + 1, MPI_INT, 1 - rank, i, MPI_COMM_WORLD);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
  }
  MPI_Allreduce(MPI_IN_PLACE, in, 3, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
  MPI_Scatterv(out, rank ? NULL : (int[]){1, 4}, rank ? NULL : (int[]){0, 1}, MPI_INT, in,
               rank ? 4 : 1, MPI_INT, 0, MPI_COMM_WORLD);
  for (int wave = 0; argc > 1 && wave < 3; wave++) {
    pthread_t threads[4];
    for (int i = 0; i < 4; i++) pthread_create(&threads[i], NULL, ask_for_rank, NULL);
    for (int i = 0; i < 4; i++) pthread_join(threads[i], NULL);
  }
  return MPI_Finalize();
}
