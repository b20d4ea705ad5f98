/* Neighbourhood collectives. Their arrays are as long as the topology's degree, not the size. */
#include "collective.h"
#include "guarded.h"

/* Each rank hears from its peer alone. */
static void one_neighbor(MPI_Comm comm) {
  const int mine = 10 + rank, *one = READ_ONLY(int, 1), *at = READ_ONLY(int, 0);
  const MPI_Aint *bytes = READ_ONLY(MPI_Aint, 0);
  const MPI_Datatype *type = READ_ONLY(MPI_Datatype, MPI_INT);
  int got[5] = {0};
  if (COLLECTIVE(comm, Neighbor_allgather, Ineighbor_allgather, &mine, 1, MPI_INT, &got[0], 1,
                 MPI_INT))
    CHECK_EQ(got[0], 10 + peer);
  if (COLLECTIVE(comm, Neighbor_allgatherv, Ineighbor_allgatherv, &mine, 1, MPI_INT, &got[1], one,
                 at, MPI_INT))
    CHECK_EQ(got[1], 10 + peer);
  if (COLLECTIVE(comm, Neighbor_alltoall, Ineighbor_alltoall, &mine, 1, MPI_INT, &got[2], 1,
                 MPI_INT))
    CHECK_EQ(got[2], 10 + peer);
  if (COLLECTIVE(comm, Neighbor_alltoallv, Ineighbor_alltoallv, &mine, one, at, MPI_INT, &got[3],
                 one, at, MPI_INT))
    CHECK_EQ(got[3], 10 + peer);
  if (COLLECTIVE(comm, Neighbor_alltoallw, Ineighbor_alltoallw, &mine, one, bytes, type, &got[4],
                 one, bytes, type))
    CHECK_EQ(got[4], 10 + peer);
}

/* A 2 x 1 grid has degree four; three of the neighbours are MPI_PROC_NULL. */
static void degree_above_size(MPI_Comm grid) {
  const int sent[] = {10 + rank, 20 + rank, 30, 40}, *ones = READ_ONLY(int, 1, 1, 1, 1);
  const MPI_Aint *bytes = READ_ONLY(MPI_Aint, 0, 4, 8, 12);
  const MPI_Datatype *types = READ_ONLY(MPI_Datatype, MPI_INT, MPI_INT, MPI_INT, MPI_INT);
  int got[] = {-1, -1, -1, -1};
  if (COLLECTIVE(grid, Neighbor_alltoallw, Ineighbor_alltoallw, sent, ones, bytes, types, got, ones,
                 bytes, types))
    CHECK_INTS(got, rank ? 20 : -1, rank ? -1 : 11, -1, -1);
}

/* Rank 0 only sends and rank 1 only receives: each has one array of length 0. */
static void unequal_degrees(MPI_Comm arrow) {
  const int sent = 7, one = 1;
  const MPI_Aint at = 0;
  const MPI_Datatype *type = READ_ONLY(MPI_Datatype, MPI_INT), *none = type + 1;
  int got = -1;
  if (vendor_defect(is_mpich_4_0(), "MPI_Neighbor_alltoallw swaps the two degrees")) return;
  if (COLLECTIVE(arrow, Neighbor_alltoallw, Ineighbor_alltoallw, &sent, &one, &at,
                 rank ? none : type, &got, &one, &at, rank ? type : none))
    CHECK_EQ(got, rank ? 7 : -1);
}

int main(void) {
  MPI_Comm graph, distributed, grid, arrow;
  start();
  record_errors();
  OK(MPI_Graph_create(MPI_COMM_WORLD, 2, (int[]){1, 2}, (int[]){1, 0}, 0, &graph));
  OK(MPI_Dist_graph_create_adjacent(MPI_COMM_WORLD, 1, &peer, (int[]){1}, 1, &peer, (int[]){1},
                                    MPI_INFO_NULL, 0, &distributed));
  OK(MPI_Cart_create(MPI_COMM_WORLD, 2, (int[]){2, 1}, (int[]){0, 0}, 0, &grid));
  OK(MPI_Dist_graph_create_adjacent(MPI_COMM_WORLD, rank, &peer, (int[]){1}, peer, &peer,
                                    (int[]){1}, MPI_INFO_NULL, 0, &arrow));
  for (form = BLOCKING; form < FORMS; form++) {
    one_neighbor(graph);
    one_neighbor(distributed);
    degree_above_size(grid);
    unequal_degrees(arrow);
  }
  OK(MPI_Comm_free(&graph));
  OK(MPI_Comm_free(&distributed));
  OK(MPI_Comm_free(&grid));
  OK(MPI_Comm_free(&arrow));
  return finish();
}
