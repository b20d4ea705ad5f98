#include "late_handles.h"

#include "handles.h"

struct late_comm {
  MPI_Comm handle;
  MPI_Fint *value;
};

static void deliver_comm(void *bytes, const MPI_Status *status) {
  (void)status;
  const struct late_comm *comm = bytes;
  *comm->value = comm_to_fortran(comm->handle);
}

MPI_Comm *late_comm(struct call *call, MPI_Fint *value) {
  static const struct block_hooks hooks = {.deliver = deliver_comm};
  struct late_comm *comm = call_add_block(call, sizeof *comm, &hooks);
  if (!comm) return NULL;
  *comm = (struct late_comm){MPI_COMM_NULL, value};
  return &comm->handle;
}

void publish_late_comm(MPI_Comm *handle) {
  struct late_comm *comm = (void *)handle;
  deliver_comm(comm, NULL);
  struct block *block = (void *)((char *)comm - offsetof(struct block, bytes));
  /* A hook would also make the request layer test the request at once, and Open MPI 4.1 hangs if it
   * makes progress between two calls of MPI_Comm_idup. */
  if (comm->handle != MPI_COMM_NULL) block->hooks = NULL;
}
