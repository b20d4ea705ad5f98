/* A module whose constructor calls MPI, once the test has seen it begin and has had time to call
 * MPI too. */
#include <mpi.h>
#include <stdlib.h>
#include <unistd.h>

__attribute__((constructor)) static void construct(void) {
  const char *descriptor = getenv("CONSTRUCTOR_BEGAN");
  if (!descriptor || write((int)strtol(descriptor, NULL, 10), "", 1) != 1) abort();
  usleep(200000);
  int flag = 0;
  MPI_Initialized(&flag);
}
