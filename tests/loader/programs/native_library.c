/* Built with a vendor's own mpicc. It uses the vendor's handles and constants, and the program's.
 */
#include "native.h"

#include <mpi.h>
#include <stddef.h>

static int size_in_constructor;

__attribute__((constructor)) static void construct(void) {
  int initialized = 0;
  MPI_Initialized(&initialized);
  if (initialized) MPI_Comm_size(MPI_COMM_SELF, &size_in_constructor);
}

int native_start(void) {
  int provided = -1;
  MPI_Init_thread(NULL, NULL, MPI_THREAD_SERIALIZED, &provided);
  return provided == MPI_THREAD_SERIALIZED;
}

int native_size_in_constructor(void) { return size_in_constructor; }

int native_sum(uintptr_t programs_comm) {
  MPI_Comm comm = (MPI_Comm)programs_comm;
  int rank = 0;
  int value = 0;
  MPI_Status status;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Sendrecv(&rank, 1, MPI_INT, rank, 7, &value, 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, comm,
               &status);
  value += status.MPI_TAG;
#ifdef USE_LARGE_COUNTS
  MPI_Allreduce_c(MPI_IN_PLACE, &value, 1, MPI_INT, MPI_SUM, comm);
#else
  MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_INT, MPI_SUM, comm);
#endif
  MPI_Comm_set_errhandler(comm, MPI_ERRORS_RETURN);
  return value;
}

#ifdef BE_A_TOOL
int MPI_Barrier(MPI_Comm comm) { return PMPI_Barrier(comm); }
#endif
