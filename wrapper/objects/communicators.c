/* The records are kept with the vendor's own functions, so no other layer takes them for the
 * program's attributes. */
#include "communicators.h"

#include <limits.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

static struct functions below;
MPI_Comm hidden_world;
bool has_hidden_world;
int hidden_tag_limit;

static _Atomic int keyval = MPI_KEYVAL_INVALID;

uint64_t mix_names(uint64_t name, uint64_t number) {
  uint64_t mixed = name + (number + 1) * UINT64_C(0x9e3779b97f4a7c15);
  for (int round = 0; round < 3; round++)
    mixed = (mixed ^ mixed >> 31) * UINT64_C(0xd6e8feb86659fd93);
  return mixed ? mixed : 1;
}

static struct comm_record *new_comm_record(MPI_Comm comm, uint64_t name) {
  struct comm_record *record = malloc(sizeof *record);
  if (record) *record = (struct comm_record){.comm = comm, .name = name, .holders = 1};
  return record;
}

static void let_go(struct comm_record *record) {
  if (!record || --record->holders > 0) return;
  free(record->transfer_counts);
  free(record);
}

/* All members make communicators from this one in the same order, so they need no message. */
static uint64_t next_heir(struct comm_record *parent) {
  return parent && parent->name ? mix_names(parent->name, parent->heirs++) : 0;
}

static int copy_record(MPI_Comm comm, int key, void *state, void *parent, void *copy, int *flag) {
  (void)comm, (void)key, (void)state;
  struct comm_record *heir = new_comm_record(MPI_COMM_NULL, next_heir(parent));
  *(void **)copy = heir;
  *flag = heir != NULL;
  return heir ? MPI_SUCCESS : MPI_ERR_NO_MEM;
}

static int delete_record(MPI_Comm comm, int key, void *record, void *state) {
  (void)comm, (void)key, (void)state;
  ((struct comm_record *)record)->comm = MPI_COMM_NULL;
  let_go(record);
  return MPI_SUCCESS;
}

static void create_keyval(void) {
  int created = MPI_KEYVAL_INVALID;
  vendor.Comm_create_keyval(copy_record, delete_record, &created, NULL);
  keyval = created;
}

static struct comm_record *find_comm_record(MPI_Comm comm) {
  struct comm_record *record = NULL;
  int found = 0;
  if (keyval != MPI_KEYVAL_INVALID && comm != MPI_COMM_NULL)
    vendor.Comm_get_attr(comm, keyval, &record, &found);
  return found ? record : NULL;
}

static int add_comm_record(const char *function, MPI_Comm comm, uint64_t name) {
  static pthread_once_t created = PTHREAD_ONCE_INIT;
  pthread_once(&created, create_keyval);
  struct comm_record *record = new_comm_record(comm, name);
  if (!record) return raise_no_memory(ON_COMM(function, comm));
  const int code = vendor.Comm_set_attr(comm, keyval, record);
  if (code != MPI_SUCCESS) free(record);
  return code;
}

uint64_t name_of_comm(MPI_Comm comm) {
  const struct comm_record *record = find_comm_record(comm);
  return record ? record->name : 0;
}

static void drop_hold(void *bytes) { let_go(*(struct comm_record **)bytes); }

struct comm_record *hold_comm(struct call *call, MPI_Comm comm) {
  static const struct block_hooks hooks = {.discard = drop_hold};
  count_group(call, comm); /* the vendor refuses an invalid one */
  if (!call->error && !find_comm_record(comm))
    call->error = add_comm_record(call->site.function, comm, 0);
  struct comm_record **held = call_add_block(call, sizeof *held, &hooks);
  if (!held) return NULL;
  *held = find_comm_record(comm);
  (*held)->holders++;
  (*held)->comm = comm; /* a copy is made before its communicator has a handle */
  return *held;
}

int raise_on_comm(const struct comm_record *record, int code) {
  const MPI_Comm comm = record->comm;
  if (code != MPI_SUCCESS)
    mpi.Comm_call_errhandler(comm == MPI_COMM_NULL ? MPI_COMM_SELF : comm, code);
  return code;
}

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
    const uint64_t name = next_heir(find_comm_record(comm));                                       \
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

/* Every process of the job must take part, and one of several programs may not use a wrapper. */
static bool wants_hidden_world(void) {
  const char *wish = secure_getenv("MPITRAMPOLINE_HIDDEN_COMM");
  if (wish && *wish) return strcmp(wish, "0") != 0;
  const char *programs = secure_getenv("OMPI_NUM_APP_CTX");
  return !programs || strcmp(programs, "1") == 0;
}

static int make_hidden_world(int code) {
  if (code != MPI_SUCCESS || !wants_hidden_world()) return code;
  struct call call;
  call_begin(&call, ON_COMM("MPI_Init", MPI_COMM_WORLD), NO_REQUEST);
  int *tag_limit = NULL, found = 0;
  ATTEMPT(&call, vendor.Comm_get_attr(MPI_COMM_WORLD, MPI_TAG_UB, &tag_limit, &found));
  hidden_tag_limit = (found ? *tag_limit : SHRT_MAX) / 2;
  ATTEMPT(&call, vendor.Comm_dup(MPI_COMM_WORLD, &hidden_world));
  ATTEMPT(&call, vendor.Comm_set_errhandler(hidden_world, MPI_ERRORS_RETURN));
  ATTEMPT(&call, add_comm_record("MPI_Init", MPI_COMM_WORLD, mix_names(0, ABI_COMM_WORLD << 24)));
  ATTEMPT(&call, add_comm_record("MPI_Init", MPI_COMM_SELF, mix_names(0, ABI_COMM_SELF << 24)));
  has_hidden_world = !call.error;
  return call.error;
}

static int init(int *argc, char ***argv) { return make_hidden_world(below.Init(argc, argv)); }

static int init_thread(int *argc, char ***argv, int required, int *provided) {
  return make_hidden_world(below.Init_thread(argc, argv, required, provided));
}

void name_communicators(void) {
  if (mpi.Psend_init && mpi.Gatherv_c && mpi.Session_init) return;
  AMEND(Init, init);
  AMEND(Init_thread, init_thread);
  AMEND(Comm_create_group, create_group);
  AMEND(Intercomm_create, create_intercomm);
#define AMEND_CONSTRUCTOR(Name, parameters, arguments) AMEND(Name, named_##Name);
  EACH_CONSTRUCTOR(AMEND_CONSTRUCTOR)
}
