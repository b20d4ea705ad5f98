/* A function that older vendors of the program's own family lack. */
#include "../../mpi/check.h"

int main(void) {
  int *total = NULL;
  MPI_Win window;
  start();
  /* MPICH 4.0 misplaces a window that does not start at a multiple of 16 bytes. */
  OK(MPI_Win_allocate(64, sizeof *total, MPI_INFO_NULL, MPI_COMM_WORLD, &total, &window));
  *total = 10;
  const int share = rank + 1;
  OK(MPI_Win_fence(0, window));
  OK(PMPI_Accumulate_c(&share, 1, MPI_INT, peer, 0, 1, MPI_INT, MPI_SUM, window));
  OK(MPI_Win_fence(0, window));
  CHECK_EQ(*total, 10 + peer + 1);
  OK(MPI_Win_free(&window));
  return finish();
}
