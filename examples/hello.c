/* Each rank reports in, and the first one names the MPI library that does the work.
 *
 *   mpicc hello.c -o hello
 *   MPITRAMPOLINE_LIB=mpich mpiexec -n 2 ./hello
 *   MPITRAMPOLINE_LIB=openmpi mpiexec -n 2 ./hello
 */
#include <mpi.h>
#include <stdio.h>
#include <string.h>

int main(int argc, char **argv) {
  int rank, size;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);

  if (rank == 0) {
    char version[MPI_MAX_LIBRARY_VERSION_STRING];
    int length;
    MPI_Get_library_version(version, &length);
    /* The first line names the vendor, and the last one the trampoline. */
    const char *last_line = strrchr(version, '\n');
    printf("%.*s%s\n", (int)strcspn(version, "\n"), version, last_line ? last_line : "");
  }
  printf("Hello from rank %d of %d\n", rank, size);

  MPI_Finalize();
  return 0;
}
