/* Two ranks exchange 1 MiB. Each prints its host and its MPI if the data are right. */
#include "../loader/programs/meeting.h"

#include <mpi.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { COUNT = (1 << 20) / sizeof(int) };

int main(void) {
  static char version[MPI_MAX_LIBRARY_VERSION_STRING];
  static int sent[COUNT];
  static int received[COUNT];
  int rank = 0;
  int size = 0;
  int length = 0;
  MPI_Init(NULL, NULL);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  MPI_Get_library_version(version, &length);
  for (int i = 0; i < COUNT; i++) sent[i] = 2 * i + rank;
  MPI_Status status;
  MPI_Sendrecv(sent, COUNT, MPI_INT, 1 - rank, 0, received, COUNT, MPI_INT, MPI_ANY_SOURCE,
               MPI_ANY_TAG, MPI_COMM_WORLD, &status);
  int wrong = status.MPI_SOURCE != 1 - rank;
  for (int i = 0; i < COUNT; i++) wrong += received[i] != 2 * i + 1 - rank;
  MPI_Allreduce(MPI_IN_PLACE, &wrong, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
  wrong += meet_outside_mpi("meeting", rank) != 0;
  MPI_Finalize();

  char host[64] = "";
  gethostname(host, sizeof host - 1);
  version[strcspn(version, "\n")] = '\0';
  if (!wrong) printf("rank %d of %d: on %s, %.60s\n", rank, size, host, version);
  return wrong != 0;
}
