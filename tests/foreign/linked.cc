// A C++ program, which its mpicxx links to the removed C++ bindings. Its error handler throws.
#include <cstdio>
#include <mpi.h>

static void throw_code(MPI_Comm *, int *code, ...) { throw *code; }

int main() {
  int rank = -1, size = 0, got[2] = {-1, -1}, caught = MPI_SUCCESS;
  MPI_Init(nullptr, nullptr);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);

  // Converting these types takes the communicator's size, which no tool should see.
  const int counts[] = {1, 1}, same[] = {0, 0}, starts[] = {0, sizeof(int)};
  const MPI_Datatype types[] = {MPI_INT, MPI_INT};
  MPI_Alltoallw(&rank, counts, same, types, got, counts, starts, types, MPI_COMM_WORLD);

  MPI_Errhandler handler;
  MPI_Comm_create_errhandler(throw_code, &handler);
  MPI_Comm_set_errhandler(MPI_COMM_WORLD, handler);
  MPI_Errhandler_free(&handler);
  try {
    MPI_Send(&rank, 1, MPI_INT, size, 0, MPI_COMM_WORLD);
  } catch (int code) {
    MPI_Error_class(code, &caught);
  }
  MPI_Finalize();
  if (got[0] == 0 && got[1] == 1 && caught == MPI_ERR_RANK) std::printf("rank %d passed\n", rank);
}
