/* Splitting by hardware, and distributed graphs. */
#include "convert.h"

static bool asks_for_shared_memory(MPI_Info info) {
  static const char shared[] = "mpi_shared_memory";
  char value[sizeof shared + 1] = "";
  int found = 0;
  if (info != MPI_INFO_NULL)
    AWAKE(Info_get)(info, "mpi_hw_resource_type", (int)sizeof shared, value, &found);
  return found && strcmp(value, shared) == 0;
}

static int known_split_type(int split_type) {
  const bool known = split_type == ABI_COMM_TYPE_RESOURCE_GUIDED ? traits.splits_by_resource
                     : split_type == ABI_COMM_TYPE_SHARED        ? true
                                                                 : traits.splits_by_hardware;
  return known ? split_type_to_vendor(split_type) : INVALID_CONSTANT;
}

static int split_type_for(int split_type, MPI_Info info) {
  if (split_type == ABI_UNDEFINED) return MPI_UNDEFINED;
  const int theirs = known_split_type(split_type);
  const bool guided =
      split_type == ABI_COMM_TYPE_HW_GUIDED || split_type == ABI_COMM_TYPE_RESOURCE_GUIDED;
  if (theirs != INVALID_CONSTANT || !(guided || split_type == ABI_COMM_TYPE_HW_UNGUIDED))
    return theirs;
  /* The standard's answer for a resource that the library does not know is MPI_COMM_NULL. */
  if (!guided) return MPI_UNDEFINED;
  if (asks_for_shared_memory(info)) return MPI_COMM_TYPE_SHARED;
  const int by_hardware = known_split_type(ABI_COMM_TYPE_HW_GUIDED);
  return by_hardware == INVALID_CONSTANT ? MPI_UNDEFINED : by_hardware;
}

int CONVERTED(Comm_split_type)(abi_handle comm, int split_type, int key, abi_handle info,
                               abi_handle *newcomm) {
  const MPI_Info their_info = info_for_vendor(info_to_vendor(info));
  MPI_Comm created = MPI_COMM_NULL;
  const int code =
      AWAKE(Comm_split_type)(comm_to_vendor(comm), split_type_for(split_type, their_info), key,
                             their_info, newcomm ? &created : NULL);
  if (newcomm) *newcomm = comm_from_vendor(created);
  return code_for_program(code);
}

int CONVERTED(Dist_graph_create)(abi_handle comm, int count, const int sources[],
                                 const int degrees[], const int destinations[], const int *weights,
                                 abi_handle info, int reorder, abi_handle *graph) {
  struct call call;
  call_begin(&call, ON_COMM("MPI_Dist_graph_create", comm_to_vendor(comm)), NO_REQUEST);
  const struct graph_ranks ranks = converted_graph(
      &call, (struct graph_ranks){sources, destinations}, count, degrees, rank_to_vendor);
  MPI_Comm created = MPI_COMM_NULL;
  ATTEMPT(&call, AWAKE(Dist_graph_create)(comm_to_vendor(comm), count, ranks.sources, degrees,
                                          ranks.destinations, weights_to_vendor(weights),
                                          info_for_vendor(info_to_vendor(info)), reorder,
                                          graph ? &created : NULL));
  if (graph) *graph = comm_from_vendor(created);
  return code_for_program(call_end(&call, call.error, NULL));
}

int CONVERTED(Dist_graph_neighbors)(abi_handle comm, int max_sources, int sources[],
                                    int *source_weights, int max_destinations, int destinations[],
                                    int *destination_weights) {
  int in = 0, out = 0, weighted = 0;
  int code = AWAKE(Dist_graph_neighbors)(comm_to_vendor(comm), max_sources, sources,
                                         weights_to_vendor(source_weights), max_destinations,
                                         destinations, weights_to_vendor(destination_weights));
  if (!has_failed(code))
    code = AWAKE(Dist_graph_neighbors_count)(comm_to_vendor(comm), &in, &out, &weighted);
  convert_ints(sources, in < max_sources ? in : max_sources, rank_from_vendor);
  convert_ints(destinations, out < max_destinations ? out : max_destinations, rank_from_vendor);
  return code_for_program(code);
}
