/* Prints whether the kernel marked the process as privileged, once MPI has answered. */
#include <mpi.h>
#include <stdio.h>
#include <sys/auxv.h>

int main(void) {
  int initialized = 1;
  MPI_Initialized(&initialized);
  puts(getauxval(AT_SECURE) ? "privileged" : "ordinary");
  return initialized;
}
