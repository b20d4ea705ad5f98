/* Who sends what to whom in each persistent collective. flat_plans.h has the method. */
#include "../datatypes/type_building.h"
#include "flat_plans.h"

static struct functions below;

/* One side of a collective: a block for each peer. */
struct blocks {
  struct data first;
  bool is_one_block;
  const int *counts, *places;
  const MPI_Aint *byte_places;
  const MPI_Datatype *types; /* with these, `places` is in bytes too */
  bool lacks_array;
};

#define ONE(buffer, count, type) ((struct blocks){{buffer, count, type}, .is_one_block = true})
#define EVEN(buffer, count, type) ((struct blocks){.first = {buffer, count, type}})
#define VARIED(buffer, counts_, places_, type)                                                     \
  ((struct blocks){{buffer, 0, type},                                                              \
                   .counts = (counts_),                                                            \
                   .places = (places_),                                                            \
                   .lacks_array = !(counts_) || !(places_)})
#define TYPED(buffer, counts_, member, places_, types_)                                            \
  ((struct blocks){{buffer, 0, MPI_BYTE},                                                          \
                   .counts = (counts_),                                                            \
                   .member = (places_),                                                            \
                   .types = (types_),                                                              \
                   .lacks_array = !(counts_) || !(places_) || !(types_)})
#define NO_DATA ((struct data){NULL, 0, MPI_BYTE})

static struct data block_at(struct plan *plan, struct blocks blocks, int index) {
  struct data data = blocks.first;
  if (blocks.lacks_array) call_fail(&plan->call, ABI_ERR_ARG, "an array argument is null");
  if (blocks.is_one_block || plan->call.error) return data;
  if (blocks.counts) data.count = blocks.counts[index];
  if (blocks.types) data.type = blocks.types[index];
  if (data.count <= 0 || data.type == MPI_DATATYPE_NULL || is_datatype_marker(data.type))
    return data;
  const MPI_Count place = blocks.byte_places ? blocks.byte_places[index]
                          : blocks.places    ? blocks.places[index]
                                             : index * data.count;
  data.buffer =
      element_at(data.buffer, place, blocks.types ? 1 : extent_of(&plan->call, data.type));
  return data;
}

static bool is_in_place(struct blocks blocks) { return blocks.first.buffer == MPI_IN_PLACE; }

static bool am_root(struct plan *plan, int root) {
  if (root < 0 || root >= plan->size) call_fail(&plan->call, ABI_ERR_ROOT, "there is no such root");
  return plan->rank == root;
}

static void gather(struct plan *plan, struct blocks sent, struct blocks received, int root) {
  const bool collects = am_root(plan, root), keeps_own = collects && is_in_place(sent);
  for (int i = 0; collects && i < plan->size; i++)
    if (i != root || !keeps_own) plan_receive(plan, i, block_at(plan, received, i));
  if (!keeps_own) plan_send(plan, root, sent.first);
}

static void scatter(struct plan *plan, struct blocks sent, struct blocks received, int root) {
  const bool deals = am_root(plan, root), keeps_own = deals && is_in_place(received);
  if (!keeps_own) plan_receive(plan, root, received.first);
  for (int i = 0; deals && i < plan->size; i++)
    if (i != root || !keeps_own) plan_send(plan, i, block_at(plan, sent, i));
}

static void exchange(struct plan *plan, struct blocks sent, struct blocks received) {
  for (int i = 0; i < plan->size; i++) {
    if (i == plan->rank && is_in_place(sent)) continue;
    plan_receive(plan, i, block_at(plan, received, i));
    plan_send(plan, i,
              !is_in_place(sent)  ? block_at(plan, sent, i)
              : sent.is_one_block ? block_at(plan, received, plan->rank)
                                  : plan_snapshot(plan, block_at(plan, received, i)));
  }
}

/* In a short periodic dimension both neighbors are one process, and what leaves downwards must
 * arrive from above. */
static void exchange_with_neighbors(struct plan *plan, struct blocks sent, struct blocks received) {
  struct call *call = &plan->call;
  const int in = count_sources(call, plan->comm), out = count_destinations(call, plan->comm);
  int *sources = call_allocate(call, in, sizeof(int)), topology = MPI_UNDEFINED;
  int *targets = call_allocate(call, out, sizeof(int));
  ATTEMPT(call, vendor.Topo_test(plan->comm, &topology));
  if (topology == MPI_DIST_GRAPH)
    ATTEMPT(call, vendor.Dist_graph_neighbors(plan->comm, in, sources, MPI_UNWEIGHTED, out, targets,
                                              MPI_UNWEIGHTED));
  else
    targets = sources;
  if (topology == MPI_GRAPH)
    ATTEMPT(call, vendor.Graph_neighbors(plan->comm, plan->rank, in, sources));
  if (topology == MPI_UNDEFINED) call_fail(call, ABI_ERR_TOPOLOGY, "the communicator has none");
  for (int i = 0; topology == MPI_CART && i < in; i += 2)
    ATTEMPT(call, vendor.Cart_shift(plan->comm, i / 2, 1, &sources[i], &sources[i + 1]));
  for (int i = 0; i < in && !call->error; i++) {
    const int index = topology == MPI_CART ? i ^ 1 : i;
    plan_receive(plan, sources[index], block_at(plan, received, index));
  }
  for (int i = 0; i < out && !call->error; i++)
    plan_send(plan, targets[i], block_at(plan, sent, i));
}

/* Combines the first `members` here, and contributes to the ranks from `first` to before `end`. */
static void reduce(struct plan *plan, const void *sent, struct data result, MPI_Op op, int members,
                   int first, int end) {
  plan_reduction(plan, members, result, op);
  const struct data own = sent == MPI_IN_PLACE ? plan_snapshot(plan, result)
                                               : (struct data){sent, result.count, result.type};
  for (int i = first; i < end; i++) plan_send(plan, i, own);
}

static void reduce_and_scatter(struct plan *plan, const void *sent, struct data result,
                               const int counts[], MPI_Op op) {
  if (plan->call.error) return;
  struct data block = {sent == MPI_IN_PLACE ? result.buffer : sent, result.count, result.type};
  if (counts) result.count = counts[plan->rank];
  plan_reduction(plan, plan->size, result, op);
  for (int i = 0; i < plan->size && !plan->call.error; i++) {
    if (counts) block.count = counts[i];
    plan_send(plan, i, sent == MPI_IN_PLACE ? plan_snapshot(plan, block) : block);
    if (block.count > 0)
      block.buffer = element_at(block.buffer, block.count, extent_of(&plan->call, block.type));
  }
}

#define SENT const void *in, int in_count, MPI_Datatype in_type
#define SENT_V const void *in, const int in_counts[], const int in_places[], MPI_Datatype in_type
#define SENT_W(Place)                                                                              \
  const void *in, const int in_counts[], const Place in_places[], const MPI_Datatype in_type[]
#define TAKEN void *out, int count, MPI_Datatype type
#define TAKEN_V void *out, const int counts[], const int places[], MPI_Datatype type
#define TAKEN_W(Place)                                                                             \
  void *out, const int counts[], const Place places[], const MPI_Datatype type[]
#define REDUCED const void *in, void *out, int count, MPI_Datatype type, MPI_Op op
#define IN in, in_count, in_type
#define IN_V in, in_counts, in_places, in_type
#define OUT out, count, type
#define OUT_V out, counts, places, type
#define WITH(macro, ...) macro(__VA_ARGS__)
#define RESULT ((struct data){out, count, type})

#define EACH_EXCHANGE(X, Gather, Gatherv, All, Allv, Allw, Place, member, exchange, sparse)        \
  X(Gather, (SENT, TAKEN, ), (IN, OUT, ), NO_DATA, sparse,                                         \
    exchange(&plan, WITH(ONE, IN), WITH(EVEN, OUT)))                                               \
  X(Gatherv, (SENT, TAKEN_V, ), (IN, OUT_V, ), NO_DATA, sparse,                                    \
    exchange(&plan, WITH(ONE, IN), WITH(VARIED, OUT_V)))                                           \
  X(All, (SENT, TAKEN, ), (IN, OUT, ), NO_DATA, sparse,                                            \
    exchange(&plan, WITH(EVEN, IN), WITH(EVEN, OUT)))                                              \
  X(Allv, (SENT_V, TAKEN_V, ), (IN_V, OUT_V, ), NO_DATA, sparse,                                   \
    exchange(&plan, WITH(VARIED, IN_V), WITH(VARIED, OUT_V)))                                      \
  X(Allw, (SENT_W(Place), TAKEN_W(Place), ), (IN_V, OUT_V, ), NO_DATA, sparse,                     \
    exchange(&plan, TYPED(in, in_counts, member, in_places, in_type),                              \
             TYPED(out, counts, member, places, type)))

/* The name, the parameters and arguments before the communicator, two for begin_plan, the plan. */
#define EACH_FLAT_COLLECTIVE(X)                                                                    \
  X(Barrier, (), (), NO_DATA, false,                                                               \
    exchange(&plan, ONE(NULL, 0, MPI_BYTE), ONE(NULL, 0, MPI_BYTE)))                               \
  X(Bcast, (TAKEN, int root, ), (OUT, root, ), NO_DATA, false,                                     \
    scatter(&plan, WITH(ONE, OUT), ONE(plan.rank == root ? MPI_IN_PLACE : out, count, type),       \
            root))                                                                                 \
  X(Gather, (SENT, TAKEN, int root, ), (IN, OUT, root, ), NO_DATA, false,                          \
    gather(&plan, WITH(ONE, IN), WITH(EVEN, OUT), root))                                           \
  X(Gatherv, (SENT, TAKEN_V, int root, ), (IN, OUT_V, root, ), NO_DATA, false,                     \
    gather(&plan, WITH(ONE, IN), WITH(VARIED, OUT_V), root))                                       \
  X(Scatter, (SENT, TAKEN, int root, ), (IN, OUT, root, ), NO_DATA, false,                         \
    scatter(&plan, WITH(EVEN, IN), WITH(ONE, OUT), root))                                          \
  X(Scatterv, (SENT_V, TAKEN, int root, ), (IN_V, OUT, root, ), NO_DATA, false,                    \
    scatter(&plan, WITH(VARIED, IN_V), WITH(ONE, OUT), root))                                      \
  EACH_EXCHANGE(X, Allgather, Allgatherv, Alltoall, Alltoallv, Alltoallw, int, places, exchange,   \
                false)                                                                             \
  EACH_EXCHANGE(X, Neighbor_allgather, Neighbor_allgatherv, Neighbor_alltoall, Neighbor_alltoallv, \
                Neighbor_alltoallw, MPI_Aint, byte_places, exchange_with_neighbors, true)          \
  X(Reduce, (REDUCED, int root, ), (in, OUT, op, root, ), RESULT, false,                           \
    reduce(&plan, in, RESULT, op, am_root(&plan, root) ? plan.size : 0, root, root + 1))           \
  X(Allreduce, (REDUCED, ), (in, OUT, op, ), RESULT, false,                                        \
    reduce(&plan, in, RESULT, op, plan.size, 0, plan.size))                                        \
  X(Scan, (REDUCED, ), (in, OUT, op, ), RESULT, false,                                             \
    reduce(&plan, in, RESULT, op, plan.rank + 1, plan.rank, plan.size))                            \
  X(Exscan, (REDUCED, ), (in, OUT, op, ), RESULT, false,                                           \
    reduce(&plan, in, RESULT, op, plan.rank, plan.rank + 1, plan.size))                            \
  X(Reduce_scatter_block, (REDUCED, ), (in, OUT, op, ), NO_DATA, false,                            \
    reduce_and_scatter(&plan, in, RESULT, NULL, op))                                               \
  X(Reduce_scatter,                                                                                \
    (const void *in, void *out, const int counts[], MPI_Datatype type, MPI_Op op, ),               \
    (in, out, counts, type, op, ), NO_DATA, false,                                                 \
    reduce_and_scatter(&plan, in, (struct data){out, -1, type}, counts, op))

#define DEFINE_FLAT(Name, parameters, arguments, reduced, sparse, planning)                        \
  static SELDOM int flat_##Name(UNPACKED parameters MPI_Comm comm, MPI_Info info,                  \
                                MPI_Request *request) {                                            \
    struct plan plan;                                                                              \
    if (!begin_plan(&plan, "MPI_" #Name "_init", comm, reduced, sparse))                           \
      return below.Name##_init(UNPACKED arguments comm, info, request);                            \
    planning;                                                                                      \
    return end_plan(&plan, request);                                                               \
  }
EACH_FLAT_COLLECTIVE(DEFINE_FLAT)

void provide_flat_collectives(void) {
#define AMEND_FLAT(Name, ...)                                                                      \
  if (SUPPORT(Name##_init) == MPT_PROVIDED) AMEND(Name##_init, flat_##Name);
  EACH_FLAT_COLLECTIVE(AMEND_FLAT)
}
