/* A PMPI tool that counts some calls, and checks that they have our header's values. Built with
 * -DNAME='"x"'. */
#include <mpi.h>
#include <stdio.h>

#ifndef NAME
#define NAME "tool"
#endif

static int sends, receives, waits, queries, misread;

int MPI_Send(const void *data, int count, MPI_Datatype type, int dest, int tag, MPI_Comm comm) {
  if (++sends == 1) printf("%s sees the first send\n", NAME);
  misread += comm != MPI_COMM_WORLD || (type != MPI_INT && type != MPI_INTEGER);
  return PMPI_Send(data, count, type, dest, tag, comm);
}

int MPI_Irecv(void *data, int count, MPI_Datatype type, int source, int tag, MPI_Comm comm,
              MPI_Request *request) {
  receives++;
  misread += source != MPI_ANY_SOURCE || tag != MPI_ANY_TAG;
  return PMPI_Irecv(data, count, type, source, tag, comm, request);
}

int MPI_Wait(MPI_Request *request, MPI_Status *status) {
  waits++;
  return PMPI_Wait(request, status);
}

/* The program makes neither of these calls, but our libraries do. */
int MPI_Comm_size(MPI_Comm comm, int *size) {
  queries++;
  return PMPI_Comm_size(comm, size);
}

int MPI_Status_set_cancelled(MPI_Status *status, int flag) {
  queries++;
  return PMPI_Status_set_cancelled(status, flag);
}

int MPI_Finalize(void) {
  printf("%s: %d sends, %d receives, %d waits, %d queries, %d misread\n", NAME, sends, receives,
         waits, queries, misread);
  (void)fflush(stdout);
  return PMPI_Finalize();
}
