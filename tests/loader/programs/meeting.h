/* Over TCP, MPICH 4.0's MPI_Finalize hangs if one rank enters it while the other is in an earlier
 * call (docs/administering/vendors.md). Opening a FIFO is a barrier that is no MPI call. */
#ifndef TESTS_MEETING_H
#define TESTS_MEETING_H

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

static inline int meet_outside_mpi(const char *path, int rank) {
  int fifo = open(path, rank == 0 ? O_RDONLY : O_WRONLY);
  if (fifo < 0) perror(path);
  return fifo < 0 ? -1 : close(fifo);
}

#endif
