#include "hidden_world.h"

#include "roll_call.h"

#include <limits.h>

static struct functions below;
static bool calls_roll;

MPI_Comm hidden_world;
bool has_hidden_world;
int hidden_tag_count;

static void translate_to_world(struct call *call, MPI_Comm comm, bool remote, int count,
                               const int ranks[], int world_ranks[]) {
  MPI_Group group = MPI_GROUP_NULL, world = MPI_GROUP_NULL;
  ATTEMPT(call, (remote ? vendor.Comm_remote_group : vendor.Comm_group)(comm, &group));
  ATTEMPT(call, vendor.Comm_group(hidden_world, &world));
  ATTEMPT(call, vendor.Group_translate_ranks(group, count, ranks, world, world_ranks));
  if (group != MPI_GROUP_NULL) vendor.Group_free(&group);
  if (world != MPI_GROUP_NULL) vendor.Group_free(&world);
}

int world_rank_of(struct call *call, MPI_Comm comm, int peer) {
  int inter = 0, world_rank = MPI_PROC_NULL;
  ATTEMPT(call, vendor.Comm_test_inter(comm, &inter));
  if (peer != MPI_PROC_NULL) translate_to_world(call, comm, inter, 1, &peer, &world_rank);
  return world_rank;
}

static int name_new_comm(const char *function, int code, uint64_t name, const MPI_Comm *comm) {
  if (code != MPI_SUCCESS || !name || *comm == MPI_COMM_NULL) return code;
  return add_comm_record(function, *comm, name);
}

/* Every member of `comm` makes these calls. MPI_Comm_dup and its kin copy the attribute instead. */
#define EACH_CONSTRUCTOR(X)                                                                        \
  X(Cart_create, (int n, const int sizes[], const int periods[], int reorder),                     \
    (n, sizes, periods, reorder))                                                                  \
  X(Cart_sub, (const int remain[]), (remain))                                                      \
  X(Comm_create, (MPI_Group group), (group))                                                       \
  X(Comm_split, (int color, int key), (color, key))                                                \
  X(Comm_split_type, (int type, int key, MPI_Info info), (type, key, info))                        \
  X(Dist_graph_create,                                                                             \
    (int n, const int from[], const int degrees[], const int to[], const int weights[],            \
     MPI_Info info, int reorder),                                                                  \
    (n, from, degrees, to, weights, info, reorder))                                                \
  X(Dist_graph_create_adjacent,                                                                    \
    (int in, const int from[], const int in_weights[], int out, const int to[],                    \
     const int weights[], MPI_Info info, int reorder),                                             \
    (in, from, in_weights, out, to, weights, info, reorder))                                       \
  X(Graph_create, (int n, const int index[], const int edges[], int reorder),                      \
    (n, index, edges, reorder))                                                                    \
  X(Intercomm_merge, (int high), (high))

#define DEFINE_CONSTRUCTOR(Name, parameters, arguments)                                            \
  static int named_##Name(MPI_Comm comm, UNPACKED parameters, MPI_Comm *made) {                    \
    const uint64_t name = next_heir(comm);                                                         \
    return name_new_comm("MPI_" #Name, below.Name(comm, UNPACKED arguments, made), name, made);    \
  }
EACH_CONSTRUCTOR(DEFINE_CONSTRUCTOR)

static bool lies_in_world(struct call *call, MPI_Comm comm, bool remote) {
  const int size = remote ? count_peers(call, comm) : count_group(call, comm);
  int *ranks = call_allocate(call, 2 * (MPI_Count)size, sizeof(int));
  if (!ranks) return false;
  for (int i = 0; i < size; i++) ranks[i] = i;
  translate_to_world(call, comm, remote, size, ranks, ranks + size);
  int inside = 0;
  while (!call->error && inside < size && ranks[size + inside] != MPI_UNDEFINED) inside++;
  return inside == size;
}

/* For a communicator that has no parent in common. Across an intercommunicator, each group learns
 * the other's sum and then its own. */
static int agree_on_name(struct call *call, MPI_Comm comm, bool inter) {
  static _Atomic uint64_t agreements;
  int world_rank = 0, rank = 0;
  ATTEMPT(call, vendor.Comm_rank(hidden_world, &world_rank));
  ATTEMPT(call, vendor.Comm_rank(comm, &rank));
  uint64_t share = mix_names(mix_names(0, (uint64_t)world_rank), agreements++), sums[2] = {0, 0};
  ATTEMPT(call, vendor.Allreduce(&share, &sums[0], 1, MPI_UINT64_T, MPI_BXOR, comm));
  share = rank == 0 ? sums[0] : 0;
  if (inter) ATTEMPT(call, vendor.Allreduce(&share, &sums[1], 1, MPI_UINT64_T, MPI_BXOR, comm));
  return name_new_comm(call->site.function, call->error, mix_names(sums[0] + sums[1], 0), &comm);
}

static int create_group(MPI_Comm comm, MPI_Group group, int tag, MPI_Comm *made) {
  const int code = below.Comm_create_group(comm, group, tag, made);
  if (code != MPI_SUCCESS || *made == MPI_COMM_NULL) return code;
  if (!name_of_comm(comm) && !(has_hidden_world && comm == hidden_world)) return code;
  struct call call;
  call_begin(&call, ON_COMM("MPI_Comm_create_group", comm), NO_REQUEST);
  return agree_on_name(&call, *made, false);
}

/* A process of another job need not run through a wrapper, so it is sent nothing. */
static int create_intercomm(MPI_Comm local, int leader, MPI_Comm bridge, int remote_leader, int tag,
                            MPI_Comm *made) {
  struct call call;
  call_begin(&call, ON_COMM("MPI_Intercomm_create", local), NO_REQUEST);
  call.error = below.Intercomm_create(local, leader, bridge, remote_leader, tag, made);
  if (!call.error && has_hidden_world && *made != MPI_COMM_NULL &&
      lies_in_world(&call, *made, false) && lies_in_world(&call, *made, true))
    call.error = agree_on_name(&call, *made, true);
  return call_end(&call, call.error, NULL);
}

static int make_hidden_world(int code) {
  if (code != MPI_SUCCESS || (calls_roll && !all_ranks_have_answered())) return code;
  struct call call;
  call_begin(&call, ON_COMM("MPI_Init", MPI_COMM_WORLD), NO_REQUEST);
  int *tag_limit = NULL, found = 0;
  ATTEMPT(&call, vendor.Comm_get_attr(MPI_COMM_WORLD, MPI_TAG_UB, &tag_limit, &found));
  hidden_tag_count = (found ? *tag_limit : SHRT_MAX) / 2;
  ATTEMPT(&call, vendor.Comm_dup(MPI_COMM_WORLD, &hidden_world));
  ATTEMPT(&call, vendor.Comm_set_errhandler(hidden_world, MPI_ERRORS_RETURN));
  ATTEMPT(&call, add_comm_record("MPI_Init", MPI_COMM_WORLD, mix_names(0, ABI_COMM_WORLD << 24)));
  ATTEMPT(&call, add_comm_record("MPI_Init", MPI_COMM_SELF, mix_names(0, ABI_COMM_SELF << 24)));
  has_hidden_world = !call.error;
  return call.error;
}

static int init(int *argc, char ***argv) {
  if (calls_roll) answer_roll_call();
  return make_hidden_world(below.Init(argc, argv));
}

static int init_thread(int *argc, char ***argv, int required, int *provided) {
  if (calls_roll) answer_roll_call();
  return make_hidden_world(below.Init_thread(argc, argv, required, provided));
}

void prepare_hidden_world(bool all_ranks_are_ours) {
  calls_roll = !all_ranks_are_ours;
  AMEND(Init, init);
  AMEND(Init_thread, init_thread);
  AMEND(Comm_create_group, create_group);
  AMEND(Intercomm_create, create_intercomm);
#define AMEND_CONSTRUCTOR(Name, parameters, arguments) AMEND(Name, named_##Name);
  EACH_CONSTRUCTOR(AMEND_CONSTRUCTOR)
}
