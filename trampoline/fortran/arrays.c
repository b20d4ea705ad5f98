#include "arrays.h"

MPI_Datatype *datatypes_to_c(struct call *call, const MPI_Fint *values, MPI_Count count) {
  MPI_Datatype *handles = scratch(call, count, sizeof(MPI_Datatype));
  for (MPI_Count i = 0; handles && i < count; i++) handles[i] = PMPI_Type_fromint(values[i]);
  return handles;
}

MPI_Info *infos_to_c(struct call *call, const MPI_Fint *values, int count) {
  MPI_Info *handles = scratch(call, count, sizeof(MPI_Info));
  for (int i = 0; handles && i < count; i++) handles[i] = PMPI_Info_fromint(values[i]);
  return handles;
}

MPI_Aint *widened(struct call *call, const MPI_Fint *values, int count) {
  MPI_Aint *wide = scratch(call, count, sizeof *wide);
  for (int i = 0; wide && i < count; i++) wide[i] = values[i];
  return wide;
}

MPI_Datatype *null_datatypes(struct call *call, MPI_Count count) {
  MPI_Datatype *handles = scratch(call, count, sizeof(MPI_Datatype));
  for (MPI_Count i = 0; handles && i < count; i++) handles[i] = MPI_DATATYPE_NULL;
  return handles;
}

void datatypes_from_c(MPI_Fint *values, const MPI_Datatype *handles, MPI_Count count) {
  for (MPI_Count i = 0; i < count && handles[i] != MPI_DATATYPE_NULL; i++)
    values[i] = PMPI_Type_toint(handles[i]);
}

void make_logicals(MPI_Fint *values, int count) {
  for (int i = 0; i < count; i++) values[i] = values[i] != 0;
}

int peers_count(struct call *call, MPI_Comm comm) {
  int is_inter = 0, size = 0;
  if (!call->error && succeeded(call, PMPI_Comm_test_inter(comm, &is_inter)))
    succeeded(call, is_inter ? PMPI_Comm_remote_size(comm, &size) : PMPI_Comm_size(comm, &size));
  return size;
}

struct degrees {
  int in, out;
};

/* Without a topology there are no neighbors, and C reports the mistake. */
static struct degrees degrees_of(struct call *call, MPI_Comm comm) {
  int topology = MPI_UNDEFINED, in = 0, out = 0, rank = 0, weighted = 0;
  if (!call->error) succeeded(call, PMPI_Topo_test(comm, &topology));
  if (topology == MPI_CART) {
    succeeded(call, PMPI_Cartdim_get(comm, &in));
    out = in *= 2;
  } else if (topology == MPI_GRAPH && succeeded(call, PMPI_Comm_rank(comm, &rank))) {
    succeeded(call, PMPI_Graph_neighbors_count(comm, rank, &in));
    out = in;
  } else if (topology == MPI_DIST_GRAPH) {
    succeeded(call, PMPI_Dist_graph_neighbors_count(comm, &in, &out, &weighted));
  }
  return (struct degrees){in, out};
}

int sources_count(struct call *call, MPI_Comm comm) { return degrees_of(call, comm).in; }

int destinations_count(struct call *call, MPI_Comm comm) { return degrees_of(call, comm).out; }

bool is_root(struct call *call, MPI_Comm comm, int root) {
  int rank = 0;
  return succeeded(call, PMPI_Comm_rank(comm, &rank)) && rank == root;
}
