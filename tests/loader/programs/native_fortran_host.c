/* Built with our mpicc, for two ranks. */
#include "native.h"

#include <mpi.h>
#include <stddef.h>
#include <stdio.h>

int main(void) {
  int right = native_start() && native_world_sum() == 15;
  int rank = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  if (rank == 0) puts(right ? "ok" : "wrong");
  return MPI_Finalize();
}
