/* The job with which `mpitrampoline wrap` tests a new wrapper. Its argument is the job's size. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
  int rank = 0;
  int size = 0;
  int ranks_heard = 1;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  MPI_Allreduce(MPI_IN_PLACE, &ranks_heard, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);

  int received = -1;
  int previous = (rank + size - 1) % size;
  MPI_Status status;
  MPI_Sendrecv(&rank, 1, MPI_INT, (rank + 1) % size, 0, &received, 1, MPI_INT, MPI_ANY_SOURCE,
               MPI_ANY_TAG, MPI_COMM_WORLD, &status);
  MPI_Finalize();

  if (argc != 2 || size != strtol(argv[1], NULL, 10)) {
    (void)fprintf(stderr, "The job has %d rank(s): the launcher is not this MPI's.\n", size);
    return EXIT_FAILURE;
  }
  if (ranks_heard != size || received != previous || status.MPI_SOURCE != previous) {
    (void)fprintf(stderr, "Rank %d got wrong data: the header is not this library's.\n", rank);
    return EXIT_FAILURE;
  }
  printf("rank %d of %d works\n", rank, size);
  return EXIT_SUCCESS;
}
