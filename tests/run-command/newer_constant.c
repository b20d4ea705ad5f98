/* It imports only what MPI 3 has, and passes a constant of MPI 4.1. */
#include <mpi.h>
#include <stddef.h>

int main(void) {
  MPI_Info kind;
  MPI_Comm node = MPI_COMM_NULL;
  int size = 0;
  MPI_Init(NULL, NULL);
  MPI_Info_create(&kind);
  MPI_Info_set(kind, "mpi_hw_resource_type", "mpi_shared_memory");
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_RESOURCE_GUIDED, 0, kind, &node);
  if (node != MPI_COMM_NULL) MPI_Comm_size(node, &size);
  MPI_Info_free(&kind);
  return MPI_Finalize() || size != 2;
}
