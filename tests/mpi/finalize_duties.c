/* MPI_Finalize runs the callbacks of MPI_COMM_SELF first, and leaves every buffer to the program.
 * Naming MPI_Session_init makes most wrappers put the vendor's own MPI_Finalize off. */
#include "check.h"

enum { COUNT = 1 << 19, BUFFERED = 1, FREED = 2 };
static int buffered[COUNT], freed[COUNT], in[COUNT];

static int receive_late(MPI_Comm comm, int keyval, void *value, void *state) {
  (void)comm, (void)keyval, (void)value, (void)state;
  OK(MPI_Recv(in, COUNT, MPI_INT, peer, BUFFERED, MPI_COMM_WORLD, MPI_STATUS_IGNORE));
  CHECK_EQ(in[COUNT - 1], 30 + peer);
  if (rank == 0) return MPI_SUCCESS;
  usleep(300000); /* for rank 0 to leave MPI_Finalize, if that does not wait */
  return MPI_Recv(in, COUNT, MPI_INT, 0, FREED, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

int main(int argc, char **argv) {
  MPI_Session session;
  MPI_Request request;
  int keyval;
  if (argc > 1) return MPI_Session_init(MPI_INFO_NULL, MPI_ERRORS_RETURN, &session) + !argv;
  start();
  OK(MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, receive_late, &keyval, NULL));
  OK(MPI_Comm_set_attr(MPI_COMM_SELF, keyval, NULL));
  buffered[COUNT - 1] = 30 + rank;
  OK(MPI_Buffer_attach(MPI_BUFFER_AUTOMATIC, 0));
  OK(MPI_Bsend(buffered, COUNT, MPI_INT, peer, BUFFERED, MPI_COMM_WORLD));
  for (int i = 0; i < COUNT; i++) freed[i] = i;
  if (rank == 0) {
    OK(MPI_Isend(freed, COUNT, MPI_INT, 1, FREED, MPI_COMM_WORLD, &request));
    OK(MPI_Request_free(&request));
  }
  check_mode();
  CHECK_EQ(MPI_Finalize(), MPI_SUCCESS);
  if (rank == 0) explicit_bzero(freed, sizeof freed);
  CHECK(rank == 0 ? in[COUNT - 1] == 31 : memcmp(in, freed, sizeof in) == 0);
  return verdict();
}
