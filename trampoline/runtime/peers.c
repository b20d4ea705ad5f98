/* What a collective's arguments depend on. After an error MPI is asked no more, so the
 * program's handler sees one error. */
#include "call.h"

static int ask(struct call *call, int (*question)(MPI_Comm, int *), MPI_Comm comm) {
  int answer = 0;
  if (!call->error) call->error = outcome_of(question(comm, &answer));
  return call->error ? 0 : answer;
}

int count_group(struct call *call, MPI_Comm comm) { return ask(call, runtime_mpi.Comm_size, comm); }

int count_peers(struct call *call, MPI_Comm comm) {
  const bool inter = ask(call, runtime_mpi.Comm_test_inter, comm);
  return ask(call, inter ? runtime_mpi.Comm_remote_size : runtime_mpi.Comm_size, comm);
}

bool is_root(struct call *call, MPI_Comm comm, int root) {
  if (ask(call, runtime_mpi.Comm_test_inter, comm)) return root == MPI_ROOT;
  return ask(call, runtime_mpi.Comm_rank, comm) == root;
}

static int count_neighbors(struct call *call, MPI_Comm comm, bool sources) {
  const int topology = ask(call, runtime_mpi.Topo_test, comm);
  if (topology == MPI_CART) return 2 * ask(call, runtime_mpi.Cartdim_get, comm);
  const int rank = ask(call, runtime_mpi.Comm_rank, comm);
  int in = 0, out = 0, weighted = 0;
  if (call->error) return 0;
  if (topology == MPI_GRAPH) {
    call->error = runtime_mpi.Graph_neighbors_count(comm, rank, &in);
    out = in;
  } else if (topology == MPI_DIST_GRAPH) {
    call->error = runtime_mpi.Dist_graph_neighbors_count(comm, &in, &out, &weighted);
  }
  return sources ? in : out;
}

int count_sources(struct call *call, MPI_Comm comm) { return count_neighbors(call, comm, true); }

int count_destinations(struct call *call, MPI_Comm comm) {
  return count_neighbors(call, comm, false);
}
