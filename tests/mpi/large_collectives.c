/* Counts and displacements past INT_MAX in the v and w collectives, and in nonblocking and
 * persistent reductions. */
#include "collective.h"
#include "large_buffers.h"

#define LARGE(comm, Name, Iname, ...)                                                              \
  (form == BLOCKING ? OK(MPI_##Name##_c(__VA_ARGS__, comm))                                        \
   : form == NONBLOCKING                                                                           \
       ? OK(MPI_##Iname##_c(__VA_ARGS__, comm, &pending)) && await_pending()                       \
       : OK(MPI_##Name##_init_c(__VA_ARGS__, comm, MPI_INFO_NULL, &pending)) && run_pending())
#define IN_WORLD(...) LARGE(MPI_COMM_WORLD, __VA_ARGS__)
#define EACH_FORM for (form = BLOCKING; form < FORMS; form++)

/* Each process is both neighbors of the other. */
static MPI_Comm make_ring(void) {
  MPI_Comm ring;
  OK(MPI_Cart_create(MPI_COMM_WORLD, 1, (int[]){2}, (int[]){1}, 0, &ring));
  return ring;
}

/* One int for each rank, at these places. */
static void far_apart(MPI_Aint zeroth, MPI_Aint first) {
  const MPI_Count size = 4 * zeroth + 4, ones[] = {1, 1};
  const MPI_Aint places[] = {zeroth, first}, bytes[] = {4 * zeroth, 4 * first}, near[] = {0, 1};
  const MPI_Datatype types[] = {MPI_INT, MPI_INT};
  int *wide = (int *)sparse_memory(size), *own = wide + places[rank], *other = wide + places[peer];
  const int mine = 10 + rank, pair[] = {20 + rank, 30 + rank};
  int got = 0, two[2] = {0};

  IN_WORLD(Gatherv, Igatherv, &mine, 1, MPI_INT, wide, ones, places, MPI_INT, 1);
  CHECK(rank == 0 || (*own == 11 && *other == 10));
  IN_WORLD(Scatterv, Iscatterv, wide, ones, places, MPI_INT, &got, 1, MPI_INT, 1);
  CHECK_EQ(got, mine);
  *own = 40 + rank, *other = 0;
  IN_WORLD(Allgatherv, Iallgatherv, MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, wide, ones, places,
           MPI_INT);
  CHECK(*own == 40 + rank && *other == 40 + peer);
  IN_WORLD(Alltoallv, Ialltoallv, pair, ones, near, MPI_INT, wide, ones, places, MPI_INT);
  CHECK(*own == pair[rank] && *other == 20 + 10 * rank + peer);
  IN_WORLD(Alltoallv, Ialltoallv, MPI_IN_PLACE, JUNK, JUNK, MPI_INT, wide, ones, places, MPI_INT);
  CHECK(*own == pair[rank] && *other == pair[peer]);
  IN_WORLD(Alltoallw, Ialltoallw, wide, ones, bytes, types, two, ones, (MPI_Aint[]){0, 4}, types);
  CHECK(two[rank] == pair[rank] && two[peer] == 20 + 10 * rank + peer);
  MPI_Comm ring = make_ring();
  LARGE(ring, Neighbor_allgatherv, Ineighbor_allgatherv, &mine, 1, MPI_INT, wide, ones, places,
        MPI_INT);
  CHECK(*own == 10 + peer && *other == 10 + peer);
  OK(MPI_Comm_free(&ring));
  release_memory((unsigned char *)wide, size);
}

static void large_displacements(void) {
  EACH_FORM {
    far_apart(PAST_INT + 9, PAST_INT + 3); /* a shifted base reaches both */
    far_apart(PAST_INT + 9, 3);            /* only with negative displacements */
    far_apart(3 * PAST_INT, 3);            /* they must be packed */
  }
}

/* Rank 1 has a large block and rank 0 a small one, which follows it. */
static const MPI_Count *uneven(void) {
  static MPI_Count counts[2];
  counts[0] = 5, counts[1] = count;
  return counts;
}

static void check_gathered(void) {
  CHECK(holds(out, count, 0, 0xf0) && out[count] == UNWRITTEN &&
        holds(out + count + 1, 5, 0, 0x0f));
}

static void gather_once(void) {
  IN_WORLD(Gatherv, Igatherv, in, uneven()[rank], MPI_BYTE, cleared_out(), uneven(),
           (MPI_Aint[]){count + 1, 0}, MPI_BYTE, 0);
  if (rank == 0) check_gathered();
}

static void persistent_gather(void) { form = PERSISTENT, gather_once(); }

static void gathers(void) { EACH_FORM gather_once(); }

static void allgathers(void) {
  if (vendor_defect(is_mpich_4_0(), "MPI_Allgatherv_c hangs past INT_MAX")) return;
  EACH_FORM {
    IN_WORLD(Allgatherv, Iallgatherv, in, uneven()[rank], MPI_BYTE, cleared_out(), uneven(),
             (MPI_Aint[]){count + 1, 0}, MPI_BYTE);
    check_gathered();
  }
}

static const MPI_Aint zeros[] = {0, 0};

static void scatters(void) {
  EACH_FORM {
    IN_WORLD(Scatterv, Iscatterv, in, uneven(), zeros, MPI_BYTE, cleared_out(), uneven()[rank],
             MPI_BYTE, 0);
    if (rank == 1) CHECK_OUT(peer_bits);
  }
}

static const MPI_Count *only_for_peer(void) {
  static MPI_Count counts[2];
  counts[peer] = count;
  return counts;
}

static void exchanges(void) {
  EACH_FORM {
    IN_WORLD(Alltoallv, Ialltoallv, in, only_for_peer(), zeros, MPI_BYTE, cleared_out(),
             only_for_peer(), zeros, MPI_BYTE);
    CHECK_OUT(peer_bits);
  }
}

static void exchanges_in_place(void) {
  EACH_FORM {
    if (vendor_defect(form != BLOCKING && (is_mpich_4_0() || vendor_is("Intel")),
                      "MPI_Ialltoallv_c fails in place past INT_MAX"))
      return;
    IN_WORLD(Alltoallv, Ialltoallv, MPI_IN_PLACE, JUNK, JUNK, MPI_BYTE, my_data_in_out(),
             only_for_peer(), zeros, MPI_BYTE);
    CHECK_OUT(peer_bits);
  }
}

static void typed_exchanges(void) {
  const MPI_Datatype types[] = {MPI_BYTE, MPI_BYTE};
  EACH_FORM {
    IN_WORLD(Alltoallw, Ialltoallw, in, only_for_peer(), zeros, types, cleared_out(),
             only_for_peer(), zeros, types);
    CHECK_OUT(peer_bits);
  }
}

/* What goes down the ring comes from above. */
static void neighbor_exchanges(void) {
  const bool swapped =
      vendor_defect(is_mpich_4_0() || vendor_is("Intel"), "a ring of two swaps its directions");
  const MPI_Count down[] = {count, 0}, up[] = {0, count};
  MPI_Comm ring = make_ring();
  EACH_FORM {
    LARGE(ring, Neighbor_alltoallv, Ineighbor_alltoallv, in, down, zeros, MPI_BYTE, cleared_out(),
          swapped ? down : up, zeros, MPI_BYTE);
    CHECK_OUT(peer_bits);
  }
  OK(MPI_Comm_free(&ring));
}

static void reductions(void) {
  for (form = NONBLOCKING; form < FORMS; form++) {
    IN_WORLD(Allreduce, Iallreduce, in, cleared_out(), count, MPI_BYTE, MPI_BOR);
    CHECK_OUT(BOTH);
    IN_WORLD(Scan, Iscan, in, cleared_out(), count, MPI_BYTE, MPI_BOR);
    CHECK_OUT(rank ? BOTH : my_bits);
  }
}

static void scattered_reductions(void) {
  if (vendor_defect(is_mpich_4_0(), "MPI_Ireduce_scatter_c crashes past INT_MAX")) return;
  const MPI_Count first =
      vendor_defect(vendor_is("MVAPICH"), "in place, a share must not overlap its new position")
          ? count - 777
          : 777;
  const MPI_Count shares[] = {first, count - first};
  for (form = NONBLOCKING; form < FORMS; form++) {
    IN_WORLD(Reduce_scatter, Ireduce_scatter, MPI_IN_PLACE, my_data_in_out(), shares, MPI_BYTE,
             MPI_BOR);
    CHECK(holds(out, shares[rank], rank * first, BOTH));
  }
}

static void nonblocking_reduce(void) {
  form = NONBLOCKING;
  IN_WORLD(Reduce, Ireduce, in, cleared_out(), count, MPI_BYTE, MPI_BOR, 1);
  if (rank == 1) CHECK_OUT(BOTH);
}

static const struct operation operations[] = {
    OPERATION(large_displacements, ALWAYS),    OPERATION(persistent_gather, IF_PROVIDED),
    OPERATION(nonblocking_reduce, ON_REQUEST), OPERATION(gathers, ON_REQUEST),
    OPERATION(allgathers, ON_REQUEST),         OPERATION(scatters, ON_REQUEST),
    OPERATION(exchanges, ON_REQUEST),          OPERATION(exchanges_in_place, ON_REQUEST),
    OPERATION(typed_exchanges, ON_REQUEST),    OPERATION(neighbor_exchanges, ON_REQUEST),
    OPERATION(reductions, ON_REQUEST),         OPERATION(scattered_reductions, ON_REQUEST),
};

int main(void) { return run_operations(operations, LENGTH(operations)); }
