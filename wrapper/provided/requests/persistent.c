#include "persistent.h"

#include "trampoline/runtime/handle_map.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

static struct functions below;

/* MPI_Comm_dup would run the program's attribute callbacks, so a topology is built again. */

static void copy_cartesian(struct call *call, MPI_Comm comm, MPI_Comm *copy) {
  int dimensions = 0;
  ATTEMPT(call, vendor.Cartdim_get(comm, &dimensions));
  int *remain = call_allocate(call, dimensions, sizeof(int));
  for (int i = 0; remain && i < dimensions; i++) remain[i] = 1;
  ATTEMPT(call, vendor.Cart_sub(comm, remain, copy));
}

static void copy_graph(struct call *call, MPI_Comm comm, MPI_Comm *copy) {
  int nodes = 0, edges = 0;
  ATTEMPT(call, vendor.Graphdims_get(comm, &nodes, &edges));
  int *index = call_allocate(call, nodes, sizeof(int));
  int *targets = call_allocate(call, edges, sizeof(int));
  ATTEMPT(call, vendor.Graph_get(comm, nodes, edges, index, targets));
  ATTEMPT(call, vendor.Graph_create(comm, nodes, index, targets, 0, copy));
}

static void copy_distributed_graph(struct call *call, MPI_Comm comm, MPI_Comm *copy) {
  const int in = count_sources(call, comm), out = count_destinations(call, comm);
  int *sources = call_allocate(call, in, sizeof(int));
  int *destinations = call_allocate(call, out, sizeof(int));
  ATTEMPT(call, vendor.Dist_graph_neighbors(comm, in, sources, MPI_UNWEIGHTED, out, destinations,
                                            MPI_UNWEIGHTED));
  ATTEMPT(call,
          vendor.Dist_graph_create_adjacent(comm, in, sources, MPI_UNWEIGHTED, out, destinations,
                                            MPI_UNWEIGHTED, MPI_INFO_NULL, 0, copy));
}

static void free_comm(void *bytes) {
  if (*(MPI_Comm *)bytes != MPI_COMM_NULL) vendor.Comm_free(bytes);
}

struct private_comm make_private_comm(struct call *call, MPI_Comm comm) {
  static const struct block_hooks hooks = {.discard = free_comm};
  struct private_comm private = {MPI_COMM_NULL, hold_comm(call, comm)};
  MPI_Comm *copy = call_add_block(call, sizeof(MPI_Comm), &hooks);
  if (!copy) return private;
  *copy = MPI_COMM_NULL;
  int topology = MPI_UNDEFINED;
  ATTEMPT(call, vendor.Topo_test(comm, &topology));
  if (topology == MPI_CART)
    copy_cartesian(call, comm, copy);
  else if (topology == MPI_GRAPH)
    copy_graph(call, comm, copy);
  else if (topology == MPI_DIST_GRAPH)
    copy_distributed_graph(call, comm, copy);
  else
    ATTEMPT(call, vendor.Comm_split(comm, 0, 0, copy));
  ATTEMPT(call, vendor.Comm_set_errhandler(*copy, MPI_ERRORS_RETURN));
  private.comm = *copy;
  return private;
}

static const struct comm_record *original_of(const struct compound *compound) {
  return ((const struct private_comm *)compound->state)->original;
}

int persistent_started(struct compound *compound, int code) {
  return raise_on_comm(original_of(compound), code);
}

void persistent_finished(struct compound *compound) {
  raise_on_comm(original_of(compound), compound->error);
}

int persistent_cancelled(struct compound *compound) {
  return raise_error(ON_COMM("MPI_Cancel", (MPI_Comm)original_of(compound)->comm), ABI_ERR_REQUEST,
                     "a collective request cannot be cancelled");
}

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
