/* large_message FIFO: two ranks exchange 4 MiB, which vendors copy straight between processes where
 * they can. */
#include "meeting.h"

#include <mpi.h>
#include <stdio.h>

enum { COUNT = 1 << 20 };

int main(int argc, char **argv) {
  static int values[COUNT];
  int rank = 0;
  int size = 0;
  MPI_Init(NULL, NULL);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  for (int i = 0; i < COUNT; i++) values[i] = i + rank;
  MPI_Sendrecv_replace(values, COUNT, MPI_INT, 1 - rank, 0, 1 - rank, 0, MPI_COMM_WORLD,
                       MPI_STATUS_IGNORE);
  int wrong = size != 2;
  for (int i = 0; i < COUNT; i++) wrong |= values[i] != i + 1 - rank;
  wrong |= argc != 2 || meet_outside_mpi(argv[1], rank) != 0;
  if (rank == 0 && !wrong) puts("ok");
  MPI_Finalize();
  return wrong;
}
