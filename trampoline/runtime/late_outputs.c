#include "late_outputs.h"

struct late_comm {
  MPI_Comm comm; /* 0 until it is written */
  void *output;
  comm_writer *write;
};

static void deliver(void *bytes, const MPI_Status *status) {
  (void)status;
  const struct late_comm *late = bytes;
  late->write(late->output, late->comm);
}

MPI_Comm *late_comm(struct call *call, void *output, comm_writer *write) {
  static const struct block_hooks hooks = {.deliver = deliver, .has_own_handle = true};
  struct late_comm *late = output ? call_add_block(call, sizeof *late, &hooks) : NULL;
  if (!late) return NULL;
  *late = (struct late_comm){0, output, write};
  return &late->comm;
}

void publish_late_comm(MPI_Comm *place, int code) {
  if (!place) return;
  if (code != MPI_SUCCESS) *place = MPI_COMM_NULL;
  if (!*place) return;
  deliver(place, NULL);
  ((struct block *)(void *)((char *)place - offsetof(struct block, bytes)))->hooks = NULL;
}
