/* Cartesian, graph and distributed graph topologies, with their special ranks and weights. */
#include "check.h"

/* gcc takes MPI_UNWEIGHTED for an array of no elements. */
static int *volatile unweighted = MPI_UNWEIGHTED, *volatile no_weights = MPI_WEIGHTS_EMPTY;

static const char *topology_of(MPI_Comm comm) {
  int kind = -1;
  OK(MPI_Topo_test(comm, &kind));
  switch (kind) {
  case MPI_CART: return "cartesian";
  case MPI_GRAPH: return "graph";
  case MPI_DIST_GRAPH: return "distributed";
  case MPI_UNDEFINED: return "none";
  default: return "unknown";
  }
}

static void cartesian(void) {
  int dims[] = {0, 1}, periods[] = {0, 1}, coords[2], source, destination, value;
  MPI_Comm grid, line;
  OK(MPI_Dims_create(2, 2, dims));
  OK(MPI_Cart_create(MPI_COMM_WORLD, 2, dims, periods, 0, &grid));
  CHECK_STR(topology_of(grid), "cartesian");
  OK(MPI_Cartdim_get(grid, &value));
  CHECK_EQ(value, 2);
  int got_dims[] = {-1, -1}, got_periods[] = {-1, -1};
  OK(MPI_Cart_get(grid, 2, got_dims, got_periods, coords));
  CHECK_INTS(got_dims, 2, 1);
  CHECK_INTS(got_periods, 0, 1);
  CHECK_INTS(coords, rank, 0);
  OK(MPI_Cart_coords(grid, peer, 2, coords));
  CHECK_INTS(coords, peer, 0);
  OK(MPI_Cart_rank(grid, (int[]){1, -3}, &value));
  CHECK_EQ(value, 1);

  OK(MPI_Cart_shift(grid, 0, -1, &source, &destination));
  CHECK_EQ(source, rank == 0 ? 1 : MPI_PROC_NULL);
  CHECK_EQ(destination, rank == 1 ? 0 : MPI_PROC_NULL);
  OK(MPI_Cart_sub(grid, (int[]){0, 1}, &line));
  OK(MPI_Comm_size(line, &value));
  CHECK_EQ(value, 1);
  OK(MPI_Comm_free(&line));
  OK(MPI_Comm_free(&grid));

  OK(MPI_Cart_map(MPI_COMM_WORLD, 1, (int[]){1}, periods, &value));
  bool too_many =
      vendor_defect(vendor_is("Open MPI"), "MPI_Cart_map places a rank outside the grid");
  CHECK_EQ(value, rank == 0 || too_many ? rank : MPI_UNDEFINED);
  OK(MPI_Cart_create(MPI_COMM_WORLD, 1, (int[]){1}, periods, 0, &line));
  CHECK_EQ(line == MPI_COMM_NULL, rank == 1);
  if (rank == 0) OK(MPI_Comm_free(&line));
}

static void graph(void) {
  int index[] = {1, 2}, edges[] = {1, 0}, nodes, value;
  MPI_Comm comm;
  OK(MPI_Graph_map(MPI_COMM_WORLD, 2, index, edges, &value));
  CHECK_EQ(value, rank);
  OK(MPI_Graph_create(MPI_COMM_WORLD, 2, index, edges, 0, &comm));
  CHECK_STR(topology_of(comm), "graph");
  OK(MPI_Graphdims_get(comm, &nodes, &value));
  CHECK(nodes == 2 && value == 2);
  OK(MPI_Graph_get(comm, 2, 2, edges, index));
  CHECK_INTS(edges, 1, 2);
  CHECK_INTS(index, 1, 0);
  OK(MPI_Graph_neighbors_count(comm, rank, &value));
  CHECK_EQ(value, 1);
  value = -1;
  OK(MPI_Graph_neighbors(comm, rank, 1, &value));
  CHECK_EQ(value, peer);
  OK(MPI_Comm_free(&comm));
}

/* COMM has one edge, from 0 to 1, of weight 9 if any. */
static void check_arrow(MPI_Comm comm, bool want_weighted) {
  int in, out, weighted, neighbor = -1, weight = -1;
  CHECK_STR(topology_of(comm), "distributed");
  OK(MPI_Dist_graph_neighbors_count(comm, &in, &out, &weighted));
  CHECK(in == rank && out == peer);
  CHECK_EQ(weighted != 0, want_weighted);
  OK(MPI_Dist_graph_neighbors(comm, rank, &neighbor, unweighted, peer, &neighbor, unweighted));
  CHECK_EQ(neighbor, peer);
  if (want_weighted) {
    OK(MPI_Dist_graph_neighbors(comm, rank, &neighbor, rank ? &weight : no_weights, peer, &neighbor,
                                rank ? no_weights : &weight));
    CHECK_EQ(weight, 9);
  }
  OK(MPI_Comm_free(&comm));
}

static void distributed_graphs(void) {
  const int zero = 0, one = 1, weight = 9;
  const int *in = rank ? &weight : no_weights, *out = rank ? no_weights : &weight;
  MPI_Comm comm;
  OK(MPI_Dist_graph_create_adjacent(MPI_COMM_WORLD, rank, &zero, unweighted, peer, &one, unweighted,
                                    MPI_INFO_NULL, 0, &comm));
  check_arrow(comm, false);
  OK(MPI_Dist_graph_create_adjacent(MPI_COMM_WORLD, rank, &zero, in, peer, &one, out, MPI_INFO_NULL,
                                    0, &comm));
  check_arrow(comm, true);
  if (vendor_defect(vendor_is("MVAPICH"), "MPI_Dist_graph_create hangs")) return;
  OK(MPI_Dist_graph_create(MPI_COMM_WORLD, peer, &zero, &one, &one, unweighted, MPI_INFO_NULL, 0,
                           &comm));
  check_arrow(comm, false);
  OK(MPI_Dist_graph_create(MPI_COMM_WORLD, peer, &zero, &one, &one, out, MPI_INFO_NULL, 0, &comm));
  check_arrow(comm, true);
}

int main(void) {
  start();
  CHECK_STR(topology_of(MPI_COMM_WORLD), "none");
  cartesian();
  graph();
  distributed_graphs();
  return finish();
}
