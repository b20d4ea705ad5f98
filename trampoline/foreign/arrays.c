#include "arrays.h"

#include "handles.h"

struct late_comm {
  MPI_Comm comm;
  foreign_comm *theirs; /* null once it is written */
};

static void deliver(void *bytes, const MPI_Status *status) {
  (void)status;
  struct late_comm *late = bytes;
  if (!late->theirs || !late->comm) return;
  *late->theirs = comm_from_abi(late->comm);
  late->theirs = NULL;
}

MPI_Comm *late_comm(struct call *call, foreign_comm *theirs) {
  static const struct block_hooks hooks = {.deliver = deliver};
  struct late_comm *late = theirs ? call_add_block(call, sizeof *late, &hooks) : NULL;
  if (!late) return NULL;
  *late = (struct late_comm){NULL, theirs};
  return &late->comm;
}

void publish_late_comm(MPI_Comm *comm, int code) {
  if (code != MPI_SUCCESS) *comm = MPI_COMM_NULL;
  deliver(comm, NULL);
}
