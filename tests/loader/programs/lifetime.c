/* MPI calls at the edges of a process's life. As a library with no main, it does the whole job in
 * its constructor and exit handler, as Score-P does. */
#include <assert.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

static void assert_state(int initialized, int finalized) {
  int flag = -1;
  int version = 0;
  int subversion = -1;
  MPI_Initialized(&flag);
  assert(flag == initialized);
  MPI_Finalized(&flag);
  assert(flag == finalized);
  MPI_Get_version(&version, &subversion);
  assert(version == MPI_VERSION && subversion == MPI_SUBVERSION);
}

static MPI_Comm earliest_world;

static void finalize(void) {
  int size = 0;
  assert(earliest_world == MPI_COMM_WORLD);
  MPI_Comm_size(earliest_world, &size);
  assert(size == 1);
  MPI_Finalize();
  assert_state(1, 1);
  puts("ok");
}

__attribute__((constructor(101))) static void initialize(void) {
  earliest_world = MPI_COMM_WORLD;
  assert_state(0, 0);
  MPI_Init(NULL, NULL);
  assert_state(1, 0);
  if (atexit(finalize) != 0) abort();
}
