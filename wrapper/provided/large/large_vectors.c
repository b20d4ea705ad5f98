/* The v and w collectives with large counts and displacements. */
#include "../datatypes/type_building.h"
#include "../requests/persistent.h"
#include "vector_sides.h"

static struct side one_block(enum peers peers, const void *buffer, MPI_Count count,
                             MPI_Datatype type) {
  return (struct side){buffer == MPI_IN_PLACE ? NOBODY : peers, (void *)buffer, type,
                       .count = count};
}

static struct side many_blocks(enum peers peers, const void *buffer, const MPI_Count counts[],
                               const MPI_Aint places[], MPI_Datatype type) {
  if (buffer == MPI_IN_PLACE || peers == NOBODY) return one_block(NOBODY, buffer, 0, type);
  return (struct side){peers, (void *)buffer, type, .counts = counts, .places = places};
}

#define ONE(side) (side).buffer, (side).int_count, (side).type
#define MANY(side) (side).buffer, (side).int_counts, (side).int_places, (side).type

#define ONE_IN const void *in, MPI_Count in_count, MPI_Datatype in_type
#define ONE_OUT void *out, MPI_Count count, MPI_Datatype type
#define MANY_IN                                                                                    \
  const void *in, const MPI_Count in_counts[], const MPI_Aint in_places[], MPI_Datatype in_type
#define MANY_OUT void *out, const MPI_Count counts[], const MPI_Aint places[], MPI_Datatype type

static enum peers at_root(struct series *series, int root) {
  return is_root(&series->call, series->comm, root) ? EVERYBODY : NOBODY;
}

/* In the root's group of an intercommunicator the root is no rank. An invalid one is refused below.
 */
static enum peers at_leaf(struct series *series, int root) {
  return root >= 0 && root < count_peers(&series->call, series->comm) ? THE_ROOT : NOBODY;
}

static void gather(struct series *series, ONE_IN, MANY_OUT, int root) {
  struct exchange both = {one_block(at_leaf(series, root), in, in_count, in_type),
                          many_blocks(at_root(series, root), out, counts, places, type), root,
                          .in_place = in == MPI_IN_PLACE ? OWN_BLOCK_STAYS : NOT_IN_PLACE};
  fit_sides(series, &both);
  ADD_COLLECTIVE(series, Gatherv, Igatherv, ONE(both.sent), MANY(both.received), root);
}

static void scatter(struct series *series, MANY_IN, ONE_OUT, int root) {
  struct exchange both = {many_blocks(at_root(series, root), in, in_counts, in_places, in_type),
                          one_block(at_leaf(series, root), out, count, type), root,
                          .in_place = out == MPI_IN_PLACE ? OWN_BLOCK_STAYS : NOT_IN_PLACE};
  fit_sides(series, &both);
  ADD_COLLECTIVE(series, Scatterv, Iscatterv, MANY(both.sent), ONE(both.received), root);
}

static void gather_all(struct series *series, enum peers peers, ONE_IN, MANY_OUT) {
  struct exchange both = {one_block(peers, in, in_count, in_type),
                          many_blocks(peers, out, counts, places, type),
                          .gathers_all = peers == EVERYBODY,
                          .in_place = in == MPI_IN_PLACE ? OWN_BLOCK_IS_SENT : NOT_IN_PLACE};
  fit_sides(series, &both);
  if (peers == EVERYBODY)
    ADD_COLLECTIVE(series, Allgatherv, Iallgatherv, ONE(both.sent), MANY(both.received));
  else
    ADD_COLLECTIVE(series, Neighbor_allgatherv, Ineighbor_allgatherv, ONE(both.sent),
                   MANY(both.received));
}

static void all_to_all(struct series *series, enum peers peers, MANY_IN, MANY_OUT) {
  struct exchange both = {many_blocks(peers, in, in_counts, in_places, in_type),
                          many_blocks(peers, out, counts, places, type),
                          .in_place = in == MPI_IN_PLACE ? BLOCKS_ARE_EXCHANGED : NOT_IN_PLACE};
  fit_sides(series, &both);
  if (peers == EVERYBODY)
    ADD_COLLECTIVE(series, Alltoallv, Ialltoallv, MANY(both.sent), MANY(both.received));
  else
    ADD_COLLECTIVE(series, Neighbor_alltoallv, Ineighbor_alltoallv, MANY(both.sent),
                   MANY(both.received));
}

#define GATHERED in, in_count, in_type, out, counts, places, type
#define EXCHANGED in, in_counts, in_places, in_type, out, counts, places, type
DEFINE_FORMS(Gatherv, Igatherv, gather, (ONE_IN, MANY_OUT, int root), (GATHERED, root))
DEFINE_FORMS(Scatterv, Iscatterv, scatter, (MANY_IN, ONE_OUT, int root),
             (in, in_counts, in_places, in_type, out, count, type, root))
DEFINE_FORMS(Allgatherv, Iallgatherv, gather_all, (ONE_IN, MANY_OUT), (EVERYBODY, GATHERED))
DEFINE_FORMS(Neighbor_allgatherv, Ineighbor_allgatherv, gather_all, (ONE_IN, MANY_OUT),
             (NEIGHBORS, GATHERED))
DEFINE_FORMS(Alltoallv, Ialltoallv, all_to_all, (MANY_IN, MANY_OUT), (EVERYBODY, EXCHANGED))
DEFINE_FORMS(Neighbor_alltoallv, Ineighbor_alltoallv, all_to_all, (MANY_IN, MANY_OUT),
             (NEIGHBORS, EXCHANGED))

/* With a datatype for each block, one that does not fit becomes one element of a new datatype. */
struct typed_blocks {
  int *counts, *places;
  const MPI_Datatype *types;
};

static COLD MPI_Datatype whole_block(struct call *call, MPI_Count count, MPI_Aint place,
                                     MPI_Datatype type) {
  MPI_Datatype *elements = call_add_datatype(call), *placed = call_add_datatype(call);
  if (!placed) return type;
  *elements = contiguous_type(call, count, type);
  ATTEMPT(call, mpi.Type_create_hindexed_block(1, 1, &place, *elements, placed));
  ATTEMPT(call, mpi.Type_commit(placed));
  return *placed;
}

/* With null `places`, the vendor takes them as they are. */
static struct typed_blocks fit_typed(struct call *call, int length, const MPI_Count counts[],
                                     const MPI_Aint places[], const MPI_Datatype types[]) {
  struct typed_blocks fitted = {NULL, NULL, types};
  if (!counts || !types) return fitted;
  fitted.counts = call_allocate(call, 2 * (MPI_Count)length, sizeof(int));
  if (places && fitted.counts) fitted.places = fitted.counts + length;
  MPI_Datatype *changed = NULL;
  for (int i = 0; fitted.counts && i < length; i++) {
    const MPI_Aint place = places && counts[i] ? places[i] : 0;
    const bool fits = (fits_int(counts[i]) && fits_int(place)) || types[i] == MPI_DATATYPE_NULL;
    fitted.counts[i] = fits && fits_int(counts[i]) ? (int)counts[i] : 1;
    if (places) fitted.places[i] = fits ? (int)place : 0;
    if (fits) continue;
    if (!changed)
      fitted.types = changed = (void *)keep_array(call, types, length, sizeof(MPI_Datatype));
    if (changed) changed[i] = whole_block(call, counts[i], place, types[i]);
  }
  return fitted;
}

#define TYPED_IN                                                                                   \
  const void *in, const MPI_Count in_counts[], const MPI_Aint in_places[],                         \
      const MPI_Datatype in_types[]
#define TYPED_OUT                                                                                  \
  void *out, const MPI_Count counts[], const MPI_Aint places[], const MPI_Datatype types[]

static void typed_all_to_all(struct series *series, TYPED_IN, TYPED_OUT) {
  struct call *call = &series->call;
  const int length = count_peers(call, series->comm);
  const struct typed_blocks received = fit_typed(call, length, counts, places, types);
  const struct typed_blocks sent =
      in == MPI_IN_PLACE ? received : fit_typed(call, length, in_counts, in_places, in_types);
  ADD_COLLECTIVE(series, Alltoallw, Ialltoallw, in, sent.counts, sent.places, sent.types, out,
                 received.counts, received.places, received.types);
}

static void typed_neighbors(struct series *series, TYPED_IN, TYPED_OUT) {
  struct call *call = &series->call;
  const struct typed_blocks sent =
      fit_typed(call, count_destinations(call, series->comm), in_counts, NULL, in_types);
  const struct typed_blocks received =
      fit_typed(call, count_sources(call, series->comm), counts, NULL, types);
  ADD_COLLECTIVE(series, Neighbor_alltoallw, Ineighbor_alltoallw, in, sent.counts, in_places,
                 sent.types, out, received.counts, places, received.types);
}

#define TYPED in, in_counts, in_places, in_types, out, counts, places, types
DEFINE_FORMS(Alltoallw, Ialltoallw, typed_all_to_all, (TYPED_IN, TYPED_OUT), (TYPED))
DEFINE_FORMS(Neighbor_alltoallw, Ineighbor_alltoallw, typed_neighbors, (TYPED_IN, TYPED_OUT),
             (TYPED))

void provide_large_vectors(void) {
  PROVIDE_FORMS(Gatherv, Igatherv);
  PROVIDE_FORMS(Scatterv, Iscatterv);
  PROVIDE_FORMS(Allgatherv, Iallgatherv);
  PROVIDE_FORMS(Alltoallv, Ialltoallv);
  PROVIDE_FORMS(Alltoallw, Ialltoallw);
  PROVIDE_FORMS(Neighbor_allgatherv, Ineighbor_allgatherv);
  PROVIDE_FORMS(Neighbor_alltoallv, Ineighbor_alltoallv);
  PROVIDE_FORMS(Neighbor_alltoallw, Ineighbor_alltoallw);
}
