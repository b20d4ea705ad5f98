/* The two ranks find each other through a port and a published name. */
#include "check.h"
#include "guarded.h"

static void exchange(MPI_Comm link) {
  int value = rank;
  OK(MPI_Sendrecv_replace(&value, 1, MPI_INT, 0, 0, 0, 0, link, MPI_STATUS_IGNORE));
  CHECK_EQ(value, peer);
  OK(MPI_Comm_disconnect(&link));
}

static void serve(char *port) {
  MPI_Comm link;
  OK(MPI_Open_port(MPI_INFO_NULL, port));
  OK(MPI_Publish_name("service", MPI_INFO_NULL, port));
  OK(MPI_Barrier(MPI_COMM_WORLD));
  if (OK(MPI_Comm_accept(port, MPI_INFO_NULL, 0, MPI_COMM_SELF, &link))) exchange(link);
  OK(MPI_Unpublish_name("service", MPI_INFO_NULL, port));
  OK(MPI_Close_port(port));
}

static void visit(char *port) {
  MPI_Comm link;
  OK(MPI_Barrier(MPI_COMM_WORLD));
  OK(MPI_Lookup_name("service", MPI_INFO_NULL, port));
  if (OK(MPI_Comm_connect(port, MPI_INFO_NULL, 0, MPI_COMM_SELF, &link))) exchange(link);
}

int main(void) {
  char *port = guarded(MPI_MAX_PORT_NAME);
  start();
  if (lacks_dynamic_processes() ||
      vendor_defect(is_mpich_5_or_mvapich() && !is_standard_library(),
                    "a UCX address does not fit the vendor's port name"))
    FAILS(MPI_Open_port(MPI_INFO_NULL, port), MPI_ERR_OTHER);
  else if (rank == 0)
    serve(port);
  else
    visit(port);
  return finish();
}
