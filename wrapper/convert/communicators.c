/* Splitting by hardware, and reading a distributed graph. */
#include "convert.h"

static bool asks_for_shared_memory(MPI_Info info) {
  static const char shared[] = "mpi_shared_memory";
  char value[sizeof shared + 1] = "";
  int found = 0;
  if (info != MPI_INFO_NULL)
    vendor.Info_get(info, "mpi_hw_resource_type", (int)sizeof shared, value, &found);
  return found && strcmp(value, shared) == 0;
}

static int split_type_for(int split_type, MPI_Info info) {
  if (split_type == ABI_UNDEFINED) return MPI_UNDEFINED;
  const int theirs = split_type_to_vendor(split_type);
  const bool guided =
      split_type == ABI_COMM_TYPE_HW_GUIDED || split_type == ABI_COMM_TYPE_RESOURCE_GUIDED;
  if (theirs != INVALID_CONSTANT || !(guided || split_type == ABI_COMM_TYPE_HW_UNGUIDED))
    return theirs;
  /* The standard's answer for a resource that the library does not know is MPI_COMM_NULL. */
  if (!guided) return MPI_UNDEFINED;
  if (asks_for_shared_memory(info)) return MPI_COMM_TYPE_SHARED;
  const int by_hardware = split_type_to_vendor(ABI_COMM_TYPE_HW_GUIDED);
  return by_hardware == INVALID_CONSTANT ? MPI_UNDEFINED : by_hardware;
}

int CONVERTED(Comm_split_type)(abi_handle comm, int split_type, int key, abi_handle info,
                               abi_handle *newcomm) {
  const MPI_Info their_info = real_info(info_to_vendor(info));
  MPI_Comm created = MPI_COMM_NULL;
  const int code =
      vendor.Comm_split_type(comm_to_vendor(comm), split_type_for(split_type, their_info), key,
                             their_info, newcomm ? &created : NULL);
  if (newcomm) *newcomm = comm_from_vendor(created);
  return result(code);
}

int CONVERTED(Dist_graph_neighbors)(abi_handle comm, int max_sources, int sources[],
                                    int *source_weights, int max_destinations, int destinations[],
                                    int *destination_weights) {
  int in = 0, out = 0, weighted = 0;
  int code = vendor.Dist_graph_neighbors(comm_to_vendor(comm), max_sources, sources,
                                         weights_to_vendor(source_weights), max_destinations,
                                         destinations, weights_to_vendor(destination_weights));
  if (code == MPI_SUCCESS)
    code = vendor.Dist_graph_neighbors_count(comm_to_vendor(comm), &in, &out, &weighted);
  convert_ints(sources, in < max_sources ? in : max_sources, rank_from_vendor);
  convert_ints(destinations, out < max_destinations ? out : max_destinations, rank_from_vendor);
  return result(code);
}
