/* A profiling tool that compares the program's handles with its own. */
#include <assert.h>
#include <mpi.h>
#include <stdio.h>

int MPI_Comm_dup(MPI_Comm comm, MPI_Comm *newcomm) {
  assert(comm == MPI_COMM_SELF);
  puts("tool");
  return PMPI_Comm_dup(MPI_COMM_SELF, newcomm);
}
