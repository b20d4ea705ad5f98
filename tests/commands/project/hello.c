#include <mpi.h>
#include <stdio.h>

int main(void) {
  int version = 0;
  int subversion = 0;
  MPI_Get_version(&version, &subversion);
  printf("header %d, library %d\n", MPI_VERSION, version);
  return 0;
}
