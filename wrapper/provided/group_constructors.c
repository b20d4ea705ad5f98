/* Communicators from groups alone, as parts of one that has all of MPI_COMM_WORLD. Errors are
 * raised last, on the handler that the call was given. */
#include "provided.h"

#include "../objects/hidden_world.h"
#include "../objects/withheld_attributes.h"

#include <pthread.h>
#include <string.h>

struct construction {
  const char *function;
  MPI_Errhandler handler;
  int tag;
  int code;      /* from the vendor */
  int abi_class; /* or our own complaint */
  const char *reason;
};

static struct functions below;

/* Open MPI makes a communicator with messages of the given tag, which the program's receives with
 * MPI_ANY_TAG must not match. So the tag is negative, and this function of its own takes that. */
static int (*create_group_unchecked)(MPI_Comm, MPI_Group, int, MPI_Comm *);

static MPI_Comm session_parent(void) { return has_hidden_world ? hidden_world : MPI_COMM_WORLD; }

static bool has_stopped(const struct construction *c) { return c->code || c->reason; }

#define STEP(c, expression) ((void)(has_stopped(c) || ((c)->code = (expression))))

static void require(struct construction *c, bool holds, int abi_class, const char *reason) {
  if (holds || has_stopped(c)) return;
  c->abi_class = abi_class;
  c->reason = reason;
}

/* Concurrent calls differ in their strings, so their tags must differ: FNV-1a. */
static int tag_of(const char *string) {
  uint32_t hash = UINT32_C(2166136261);
  for (; *string; string++) hash = (hash ^ (unsigned char)*string) * UINT32_C(16777619);
  int *bound = NULL, found = 0;
  mpi.Comm_get_attr(MPI_COMM_WORLD, MPI_TAG_UB, (void *)&bound, &found);
  const int highest = found ? *bound : INT16_MAX;
  const int number = (int)(hash % (uint32_t)(highest / 2));
  return create_group_unchecked ? -highest / 2 + number / 2 : highest - number;
}

static struct construction begin(const char *function, const char *string, MPI_Errhandler handler,
                                 const MPI_Comm *result) {
  struct construction c = {.function = function,
                           .handler =
                               handler == MPI_ERRHANDLER_NULL ? MPI_ERRORS_ARE_FATAL : handler};
  require(&c, string && result, ABI_ERR_ARG, "a pointer argument is null");
  require(&c, mpi_is_running(), ABI_ERR_OTHER, "it needs a session, or MPI_Init");
  if (string && !has_stopped(&c)) c.tag = tag_of(string);
  return c;
}

static int size_of(struct construction *c, MPI_Group group) {
  int size = 0;
  require(c, group != MPI_GROUP_NULL, ABI_ERR_GROUP, "the group is null");
  STEP(c, mpi.Group_size(group, &size));
  return size;
}

static void require_world_processes(struct construction *c, MPI_Group group, MPI_Group world) {
  MPI_Group others = MPI_GROUP_NULL;
  STEP(c, mpi.Group_difference(group, world, &others));
  require(
      c, size_of(c, others) == 0, ABI_ERR_GROUP,
      "on this MPI library all its processes must be of mpi://WORLD; use MPI_Comm_create_group");
  if (others != MPI_GROUP_NULL && others != MPI_GROUP_EMPTY) mpi.Group_free(&others);
}

static MPI_Comm create_intracomm(struct construction *c, MPI_Group group) {
  MPI_Group world = MPI_GROUP_NULL;
  MPI_Comm comm = MPI_COMM_NULL;
  int rank = 0;
  STEP(c, mpi.Group_rank(group, &rank));
  require(c, rank != MPI_UNDEFINED, ABI_ERR_GROUP, "this process is not in the group");
  STEP(c, mpi.Comm_group(session_parent(), &world));
  require_world_processes(c, group, world);
  if (world != MPI_GROUP_NULL) mpi.Group_free(&world);
  withholds_attributes = true;
  STEP(c, (create_group_unchecked ? create_group_unchecked
                                  : mpi.Comm_create_group)(session_parent(), group, c->tag, &comm));
  withholds_attributes = false;
  STEP(c, mpi.Comm_set_errhandler(comm, MPI_ERRORS_RETURN));
  return comm;
}

/* Only a communicator can run a communicator's handler, so one is kept for that. */
static int raise_on_handler(const struct construction *c) {
  static pthread_mutex_t lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
  static MPI_Comm stage;
  static bool has_stage;
  pthread_mutex_lock(&lock);
  MPI_Group self = MPI_GROUP_NULL;
  if (!has_stage && mpi_is_running() && mpi.Comm_group(MPI_COMM_SELF, &self) == MPI_SUCCESS) {
    has_stage = mpi.Comm_create_group(MPI_COMM_SELF, self, 0, &stage) == MPI_SUCCESS;
    mpi.Group_free(&self);
  }
  const bool staged = has_stage && mpi_is_running() &&
                      mpi.Comm_set_errhandler(stage, MPI_ERRORS_RETURN) == MPI_SUCCESS &&
                      mpi.Comm_set_errhandler(stage, c->handler) == MPI_SUCCESS;
  const struct site site =
      staged ? ON_COMM(c->function, stage) : ON(c->function, MPT_ON_ERRHANDLER, c->handler);
  int code = c->code;
  if (staged && !c->reason)
    mpi.Comm_call_errhandler(stage, code);
  else
    code = raise_error(site, c->reason ? c->abi_class : ABI_ERR_OTHER,
                       c->reason ? c->reason : "the communicator could not be made");
  pthread_mutex_unlock(&lock);
  return code;
}

static int end(struct construction *c, MPI_Comm comm, MPI_Info info, MPI_Comm *result) {
  if (comm != MPI_COMM_NULL) {
    WAKE(Comm_get_attr);
    if (info != MPI_INFO_NULL) STEP(c, mpi.Comm_set_info(comm, info));
    require(c, mpi.Comm_set_errhandler(comm, c->handler) == MPI_SUCCESS, ABI_ERR_ARG,
            "that is no error handler for communicators");
    if (has_stopped(c)) mpi.Comm_free(&comm);
  }
  if (result) *result = comm;
  return has_stopped(c) ? raise_on_handler(c) : MPI_SUCCESS;
}

/* Open MPI has it only on MPI_COMM_WORLD and its duplicates. */
static int get_attribute(MPI_Comm comm, int keyval, void *value, int *found) {
  const int code = below.Comm_get_attr(comm, keyval, value, found);
  if (code != MPI_SUCCESS || keyval != MPI_TAG_UB || *found) return code;
  if (mpi_is_running()) return below.Comm_get_attr(MPI_COMM_WORLD, keyval, value, found);
  static const int least_allowed = INT16_MAX;
  memcpy(value, &(const int *){&least_allowed}, sizeof(int *));
  *found = 1;
  return code;
}

static int vendors_intercomm(MPI_Group local_group, int local_leader, MPI_Group remote_group,
                             int remote_leader, const char *string, MPI_Info info,
                             MPI_Errhandler handler, MPI_Comm *result) {
  WAKE(Comm_get_attr);
  return below.Intercomm_create_from_groups(local_group, local_leader, remote_group, remote_leader,
                                            string, info, handler, result);
}

static int comm_from_group(MPI_Group group, const char *string, MPI_Info info,
                           MPI_Errhandler handler, MPI_Comm *result) {
  struct construction c = begin("MPI_Comm_create_from_group", string, handler, result);
  return end(&c, size_of(&c, group) > 0 ? create_intracomm(&c, group) : MPI_COMM_NULL, info,
             result);
}

static int world_rank_of_leader(struct construction *c, MPI_Group group, int leader) {
  MPI_Group world = MPI_GROUP_NULL;
  int rank = 0;
  require(c, leader >= 0 && leader < size_of(c, group), ABI_ERR_RANK,
          "the remote leader is not in the remote group");
  STEP(c, mpi.Comm_group(session_parent(), &world));
  require_world_processes(c, group, world);
  STEP(c, mpi.Group_translate_ranks(group, 1, &leader, world, &rank));
  if (world != MPI_GROUP_NULL) mpi.Group_free(&world);
  return rank;
}

static int intercomm_from_groups(MPI_Group local_group, int local_leader, MPI_Group remote_group,
                                 int remote_leader, const char *string, MPI_Info info,
                                 MPI_Errhandler handler, MPI_Comm *result) {
  struct construction c = begin("MPI_Intercomm_create_from_groups", string, handler, result);
  const int size = size_of(&c, local_group);
  if (size == 0 || remote_group == MPI_GROUP_EMPTY) return end(&c, MPI_COMM_NULL, info, result);
  require(&c, local_leader >= 0 && local_leader < size, ABI_ERR_RANK,
          "the local leader is not in the local group");
  int rank = 0;
  STEP(&c, mpi.Group_rank(local_group, &rank));
  /* The remote group counts only at the leader. */
  const int peer = rank == local_leader ? world_rank_of_leader(&c, remote_group, remote_leader) : 0;
  MPI_Comm local = create_intracomm(&c, local_group), comm = MPI_COMM_NULL;
  STEP(&c, mpi.Intercomm_create(local, local_leader, session_parent(), peer, c.tag, &comm));
  if (local != MPI_COMM_NULL) mpi.Comm_free(&local);
  return end(&c, comm, info, result);
}

void provide_group_constructors(void) {
  const bool open_mpi = HEADER_FAMILY == OPEN_MPI_FAMILY;
  if (open_mpi) AMEND_ASLEEP(Comm_get_attr, get_attribute);
  if (SUPPORT(Session_init) != MPT_PROVIDED) {
    if (open_mpi) AMEND(Intercomm_create_from_groups, vendors_intercomm);
    return;
  }
  if (open_mpi) {
    create_group_unchecked =
        (__typeof__(create_group_unchecked))find_vendor_symbol("ompi_comm_create_group");
    watch_copy_callbacks();
  }
  REPLACE(Comm_create_from_group, comm_from_group);
  REPLACE(Intercomm_create_from_groups, intercomm_from_groups);
}
