/* A freed receive gets its data in a put-off MPI_Finalize, however late the sender is. */
#include "../mpi/check.h"

int main(void) {
  MPI_Session session;
  MPI_Request request;
  int value = 0;
  start();
  OK(MPI_Session_init(MPI_INFO_NULL, MPI_ERRORS_RETURN, &session));
  OK(MPI_Session_finalize(&session));
  if (rank == 0) {
    OK(MPI_Irecv(&value, 1, MPI_INT, 1, 0, MPI_COMM_WORLD, &request));
    OK(MPI_Request_free(&request));
  } else {
    sleep(12);
    value = 47;
    OK(MPI_Send(&value, 1, MPI_INT, 0, 0, MPI_COMM_WORLD));
  }
  CHECK_EQ(MPI_Finalize(), MPI_SUCCESS);
  CHECK_EQ(value, 47);
  return verdict();
}
