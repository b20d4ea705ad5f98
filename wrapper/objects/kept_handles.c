#include "kept_handles.h"

#include "trampoline/runtime/handle_map.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

static struct functions below;

const void *keep_array(struct call *call, const void *array, int length, size_t element_size) {
  void *copy = array ? call_allocate(call, length, element_size) : NULL;
  return copy ? memcpy(copy, array, (size_t)length * element_size) : NULL;
}

/* MPI cannot add a reference to a datatype, but a type that is made from it holds one. */
MPI_Datatype keep_datatype(struct call *call, MPI_Datatype datatype) {
  if (datatype == MPI_DATATYPE_NULL || is_datatype_marker(datatype) ||
      find_predefined(BITS(datatype)))
    return datatype;
  MPI_Datatype *holder = call_add_datatype(call);
  ATTEMPT(call, vendor.Type_contiguous(1, datatype, holder));
  return datatype;
}

const MPI_Datatype *keep_datatypes(struct call *call, const MPI_Datatype datatypes[], int length) {
  for (int i = 0; datatypes && i < length; i++) keep_datatype(call, datatypes[i]);
  return keep_array(call, datatypes, length, sizeof(MPI_Datatype));
}

struct kept_op {
  struct map_entry entry;
  MPI_Op op;
  int keepers;
  bool freed; /* by the program */
};

static struct handle_map kept_ops;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static void drop_op(void *bytes) {
  struct kept_op *kept = *(struct kept_op **)bytes;
  pthread_mutex_lock(&lock);
  const bool last = kept && --kept->keepers == 0;
  if (last) map_remove(&kept_ops, &kept->entry);
  pthread_mutex_unlock(&lock);
  if (!last) return;
  if (kept->freed) below.Op_free(&kept->op);
  free(kept);
}

MPI_Op keep_op(struct call *call, MPI_Op op) {
  static const struct block_hooks hooks = {.discard = drop_op};
  struct kept_op **held =
      find_predefined(BITS(op)) ? NULL : call_add_block(call, sizeof *held, &hooks);
  if (!held) return op;
  WAKE(Op_free);
  pthread_mutex_lock(&lock);
  struct kept_op *kept = (struct kept_op *)map_find(&kept_ops, BITS(op));
  if (!kept && (kept = malloc(sizeof *kept))) {
    *kept = (struct kept_op){{.key = BITS(op)}, .op = op};
    map_add(&kept_ops, &kept->entry);
  }
  if (kept) kept->keepers++;
  pthread_mutex_unlock(&lock);
  *held = kept;
  if (!kept) call->error = raise_no_memory(call->site);
  return op;
}

static int free_op(MPI_Op *op) {
  pthread_mutex_lock(&lock);
  struct kept_op *kept = op ? (struct kept_op *)map_find(&kept_ops, BITS(*op)) : NULL;
  if (kept) kept->freed = true;
  pthread_mutex_unlock(&lock);
  if (!kept) return below.Op_free(op);
  *op = MPI_OP_NULL;
  return MPI_SUCCESS;
}

void watch_operators(void) { AMEND_ASLEEP(Op_free, free_op); }
