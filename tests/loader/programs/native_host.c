/* Built with our mpicc, for two ranks. It opens the native library that its argument names after
 * MPI_Init. Without an argument the library is linked in, and initializes MPI. */
#include "native.h"

#include <dlfcn.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

#define CALL(library, name) (__extension__(__typeof__(&(name))) dlsym(library, #name))

static void require(int condition, const char *what) {
  if (condition) return;
  printf("wrong: %s\n", what);
  exit(2);
}

int main(int argc, char **argv) {
  if (argc > 1) MPI_Init(NULL, NULL);
  void *library = dlopen(argv[1], RTLD_LAZY);
  require(library != NULL, "the library's path");
  if (argc > 1) {
    require(CALL(library, native_size_in_constructor)() == 1, "a call from its constructor");
  } else {
    int level = -1;
    require(CALL(library, native_start)(), "its thread level");
    MPI_Query_thread(&level);
    require(level == MPI_THREAD_SERIALIZED, "our thread level");
  }

  MPI_Comm comm = MPI_COMM_NULL;
  MPI_Comm_dup(MPI_COMM_WORLD, &comm);
  require(CALL(library, native_sum)((uintptr_t)comm) == 15, "the sum");
  int error_class = MPI_SUCCESS;
  MPI_Error_class(MPI_Bcast(&error_class, 1, MPI_INT, 5, comm), &error_class);
  require(error_class == MPI_ERR_ROOT, "an error under the handler that it set");

  int rank = 0;
  MPI_Comm_rank(comm, &rank);
  MPI_Comm_free(&comm);
  if (rank == 0) puts("ok");
  return MPI_Finalize();
}
