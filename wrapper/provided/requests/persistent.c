#include "persistent.h"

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

_Atomic int private_comm_count;

static void free_comm(void *bytes) {
  private_comm_count--;
  if (*(MPI_Comm *)bytes != MPI_COMM_NULL) vendor.Comm_free(bytes);
}

struct private_comm make_private_comm(struct call *call, MPI_Comm comm) {
  static const struct block_hooks hooks = {.discard = free_comm};
  struct private_comm private = {MPI_COMM_NULL, hold_comm(call, comm)};
  MPI_Comm *copy = call_add_block(call, sizeof(MPI_Comm), &hooks);
  if (!copy) return private;
  *copy = MPI_COMM_NULL;
  private_comm_count++;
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
