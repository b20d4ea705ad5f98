#include "arrays.h"

#include "handles.h"

struct late_comm {
  MPI_Comm comm;
  foreign_comm *theirs;
};

static void deliver(void *bytes, const MPI_Status *status) {
  (void)status;
  const struct late_comm *late = bytes;
  *late->theirs = comm_from_abi(late->comm);
}

MPI_Comm *late_comm(struct call *call, foreign_comm *theirs) {
  static const struct block_hooks hooks = {.deliver = deliver};
  struct late_comm *late = theirs ? call_add_block(call, sizeof *late, &hooks) : NULL;
  if (!late) return NULL;
  *late = (struct late_comm){NULL, theirs};
  return &late->comm;
}

/* With a hook left, the request layer would ask at once whether the request is complete. Open MPI 4
 * can hang if it makes progress between two calls of MPI_Comm_idup. */
void publish_late_comm(MPI_Comm *comm, int code) {
  if (code != MPI_SUCCESS) *comm = MPI_COMM_NULL;
  if (!*comm) return;
  deliver(comm, NULL);
  ((struct block *)(void *)((char *)comm - offsetof(struct block, bytes)))->hooks = NULL;
}
