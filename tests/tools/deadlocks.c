/* Two ranks that hang in the way that the argument names. */
#include <mpi.h>
#include <string.h>

static int rank, value;

__attribute__((noinline)) static void wrong_tag(void) {
  if (rank == 1) MPI_Send(&value, 1, MPI_INT, 0, 4712, MPI_COMM_WORLD);
  if (rank == 0) MPI_Recv(&value, 1, MPI_INT, 1, 4711, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  MPI_Barrier(MPI_COMM_WORLD);
}

__attribute__((noinline)) static void missing_collective(void) {
  MPI_Comm rows;
  MPI_Comm_dup(MPI_COMM_WORLD, &rows);
  MPI_Comm_set_name(rows, "rows");
  if (rank == 0) MPI_Bcast(&value, 1, MPI_INT, 1, rows);
  MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
}

__attribute__((noinline)) static void unmatched_requests(void) {
  MPI_Request requests[6];
  int values[6];
  for (int i = 0; i < 6; i++)
    MPI_Irecv(&values[i], 1, MPI_INT, MPI_ANY_SOURCE, i, MPI_COMM_WORLD, &requests[i]);
  if (rank == 0) MPI_Wait(&requests[2], MPI_STATUS_IGNORE);
  MPI_Waitall(6, requests, MPI_STATUSES_IGNORE);
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  if (strcmp(argv[1], "tag") == 0) wrong_tag();
  if (strcmp(argv[1], "collective") == 0) missing_collective();
  if (strcmp(argv[1], "requests") == 0) unmatched_requests();
  return MPI_Finalize();
}
