/* Prints the number of ranks, which it learns from a reduction on a new communicator. */
#include <mpi.h>
#include <stdio.h>

int main(void) {
  MPI_Comm copy;
  int sum = 0;
  MPI_Init(NULL, NULL);
  MPI_Comm_dup(MPI_COMM_WORLD, &copy);
  MPI_Allreduce(&(int){1}, &sum, 1, MPI_INT, MPI_SUM, copy);
  printf("sum %d\n", sum);
  MPI_Comm_free(&copy);
  return MPI_Finalize();
}
