/* A profiling tool, built with a vendor's own mpicc. */
#include <mpi.h>
#include <stdio.h>

static int sizes, alltoallws, waits;

int MPI_Comm_size(MPI_Comm comm, int *size) {
  sizes++;
  return PMPI_Comm_size(comm, size);
}

int MPI_Alltoallw(const void *from, const int from_counts[], const int from_starts[],
                  const MPI_Datatype from_types[], void *to, const int to_counts[],
                  const int to_starts[], const MPI_Datatype to_types[], MPI_Comm comm) {
  alltoallws++;
  return PMPI_Alltoallw(from, from_counts, from_starts, from_types, to, to_counts, to_starts,
                        to_types, comm);
}

int MPI_Wait(MPI_Request *request, MPI_Status *status) {
  waits++;
  return PMPI_Wait(request, status);
}

#ifdef OPEN_MPI
void pmpi_comm_size_(MPI_Fint *comm, MPI_Fint *size, MPI_Fint *ierror);
void mpi_comm_size_(MPI_Fint *comm, MPI_Fint *size, MPI_Fint *ierror) {
  sizes++;
  pmpi_comm_size_(comm, size, ierror);
}
#endif

__attribute__((destructor)) static void report(void) {
  printf("the tool saw %d of MPI_Comm_size, %d of MPI_Alltoallw, %d of MPI_Wait\n", sizes,
         alltoallws, waits);
}
