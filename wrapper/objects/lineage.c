/* A communicator has its session in an attribute, which MPI copies and deletes for us. Groups have
 * no attributes, so theirs are in a map. All of it sleeps until the first session. */
#include "lineage.h"

#include "trampoline/runtime/handle_map.h"

#include <pthread.h>
#include <stdlib.h>

static struct functions below;

struct derived_group {
  struct map_entry entry;
  uintptr_t session;
  size_t references; /* a vendor may give out one handle many times */
};

static struct handle_map groups;
static pthread_mutex_t groups_lock = PTHREAD_MUTEX_INITIALIZER;

static _Atomic int keyval = MPI_KEYVAL_INVALID, open_sessions;
static pthread_mutex_t keyval_lock = PTHREAD_MUTEX_INITIALIZER;

int count_sessions(void) { return open_sessions; }

uintptr_t session_of(MPI_Comm comm) {
  void *session = NULL;
  int found = 0;
  const int key = keyval;
  if (key != MPI_KEYVAL_INVALID && comm != MPI_COMM_NULL)
    mpi.Comm_get_attr(comm, key, (void *)&session, &found);
  return found ? (uintptr_t)session : 0;
}

static int mark_comm(const char *function, uintptr_t session, const MPI_Comm *comm) {
  (void)function;
  const int key = keyval;
  if (!session || *comm == MPI_COMM_NULL || key == MPI_KEYVAL_INVALID) return MPI_SUCCESS;
  return mpi.Comm_set_attr(*comm, key, (void *)session);
}

static struct derived_group *find_group(MPI_Group group) {
  return (struct derived_group *)map_find(&groups, BITS(group));
}

/* That of the first, unless it is the empty group. */
static uintptr_t session_of_groups(MPI_Group first, MPI_Group second) {
  pthread_mutex_lock(&groups_lock);
  const struct derived_group *found = find_group(first == MPI_GROUP_EMPTY ? second : first);
  const uintptr_t session = found ? found->session : 0;
  pthread_mutex_unlock(&groups_lock);
  return session;
}

static uintptr_t session_of_group(MPI_Group group) { return session_of_groups(group, group); }

static int mark_group(const char *function, uintptr_t session, const MPI_Group *group) {
  if (*group == MPI_GROUP_EMPTY || *group == MPI_GROUP_NULL) return MPI_SUCCESS;
  pthread_mutex_lock(&groups_lock);
  struct derived_group *marked = find_group(*group);
  if (!marked && session && (marked = calloc(1, sizeof *marked))) {
    marked->entry.key = BITS(*group);
    map_add(&groups, &marked->entry);
  }
  if (marked) marked->references++;
  if (marked && session) marked->session = session;
  pthread_mutex_unlock(&groups_lock);
  return marked || !session ? MPI_SUCCESS : raise_no_memory(ON_NOTHING(function));
}

static int free_group(MPI_Group *group) {
  pthread_mutex_lock(&groups_lock);
  struct derived_group *marked = group ? find_group(*group) : NULL;
  if (marked && --marked->references == 0) {
    map_remove(&groups, &marked->entry);
    free(marked);
  }
  pthread_mutex_unlock(&groups_lock);
  return below.Group_free(group);
}

/* X(function, what it makes, its session, parameters, arguments). The result is `made`. */
/* clang-format off */
#define EACH_DERIVATION(X)                                                                         \
  X(Group_from_session_pset, group, BITS(s), (MPI_Session s, const char *name, MPI_Group *made),   \
    (s, name, made))                                                                               \
  X(Comm_group, group, session_of(c), (MPI_Comm c, MPI_Group *made), (c, made))                    \
  X(Comm_remote_group, group, session_of(c), (MPI_Comm c, MPI_Group *made), (c, made))             \
  X(Win_get_group, group, 0, (MPI_Win w, MPI_Group *made), (w, made))                              \
  X(File_get_group, group, 0, (MPI_File f, MPI_Group *made), (f, made))                            \
  SUBGROUP(X, Group_incl, const int ranks[])                                                       \
  SUBGROUP(X, Group_excl, const int ranks[])                                                       \
  SUBGROUP(X, Group_range_incl, int ranks[][3])                                                    \
  SUBGROUP(X, Group_range_excl, int ranks[][3])                                                    \
  SET_OPERATION(X, Group_union)                                                                    \
  SET_OPERATION(X, Group_intersection)                                                             \
  SET_OPERATION(X, Group_difference)                                                               \
  X(Comm_create_from_group, comm, session_of_group(g),                                             \
    (MPI_Group g, const char *tag, MPI_Info i, MPI_Errhandler h, MPI_Comm *made),                  \
    (g, tag, i, h, made))                                                                          \
  X(Intercomm_create_from_groups, comm, session_of_group(g),                                       \
    (MPI_Group g, int leader, MPI_Group remote, int peer, const char *tag, MPI_Info i,             \
     MPI_Errhandler h, MPI_Comm *made), (g, leader, remote, peer, tag, i, h, made))                \
  CHILD(X, Comm_create, (MPI_Comm c, MPI_Group g, MPI_Comm *made), (c, g, made))                   \
  CHILD(X, Comm_create_group, (MPI_Comm c, MPI_Group g, int tag, MPI_Comm *made),                  \
        (c, g, tag, made))                                                                         \
  CHILD(X, Comm_split, (MPI_Comm c, int color, int key, MPI_Comm *made), (c, color, key, made))    \
  CHILD(X, Comm_split_type, (MPI_Comm c, int type, int key, MPI_Info i, MPI_Comm *made),           \
        (c, type, key, i, made))                                                                   \
  CHILD(X, Intercomm_create,                                                                       \
        (MPI_Comm c, int leader, MPI_Comm bridge, int peer, int tag, MPI_Comm *made),              \
        (c, leader, bridge, peer, tag, made))                                                      \
  CHILD(X, Intercomm_merge, (MPI_Comm c, int high, MPI_Comm *made), (c, high, made))               \
  CHILD(X, Cart_create,                                                                            \
        (MPI_Comm c, int n, const int dims[], const int periods[], int reorder, MPI_Comm *made),   \
        (c, n, dims, periods, reorder, made))                                                      \
  CHILD(X, Cart_sub, (MPI_Comm c, const int kept[], MPI_Comm *made), (c, kept, made))              \
  CHILD(X, Graph_create,                                                                           \
        (MPI_Comm c, int n, const int ends[], const int edges[], int reorder, MPI_Comm *made),     \
        (c, n, ends, edges, reorder, made))                                                        \
  CHILD(X, Dist_graph_create,                                                                      \
        (MPI_Comm c, int n, const int from[], const int degrees[], const int to[],                 \
         const int *weights, MPI_Info i, int reorder, MPI_Comm *made),                             \
        (c, n, from, degrees, to, weights, i, reorder, made))                                      \
  CHILD(X, Dist_graph_create_adjacent,                                                             \
        (MPI_Comm c, int in, const int from[], const int *in_weights, int out, const int to[],     \
         const int *out_weights, MPI_Info i, int reorder, MPI_Comm *made),                         \
        (c, in, from, in_weights, out, to, out_weights, i, reorder, made))                         \
  CONNECTION(X, Comm_accept)                                                                       \
  CONNECTION(X, Comm_connect)                                                                      \
  CHILD(X, Comm_spawn,                                                                             \
        (const char *command, char *argv[], int n, MPI_Info i, int root, MPI_Comm c,               \
         MPI_Comm *made, int codes[]), (command, argv, n, i, root, c, made, codes))                \
  CHILD(X, Comm_spawn_multiple,                                                                    \
        (int count, char *commands[], char **argv[], const int n[], const MPI_Info i[], int root,  \
         MPI_Comm c, MPI_Comm *made, int codes[]), (count, commands, argv, n, i, root, c, made, codes))

#define SUBGROUP(X, Name, Ranks)                                                                   \
  X(Name, group, session_of_group(g), (MPI_Group g, int n, Ranks, MPI_Group *made),                \
    (g, n, ranks, made))
#define SET_OPERATION(X, Name)                                                                     \
  X(Name, group, session_of_groups(a, b), (MPI_Group a, MPI_Group b, MPI_Group *made), (a, b, made))
#define CHILD(X, Name, parameters, arguments) X(Name, comm, session_of(c), parameters, arguments)
#define CONNECTION(X, Name)                                                                        \
  CHILD(X, Name, (const char *port, MPI_Info i, int root, MPI_Comm c, MPI_Comm *made),             \
        (port, i, root, c, made))
/* clang-format on */

#define DEFINE_DERIVATION(Name, kind, session, parameters, arguments)                              \
  static int derived_##Name parameters {                                                           \
    const int code = below.Name arguments;                                                         \
    return code == MPI_SUCCESS && open_sessions ? mark_##kind("MPI_" #Name, session, made) : code; \
  }
EACH_DERIVATION(DEFINE_DERIVATION)

static int copy_mark(MPI_Comm comm, int key, void *state, void *mark, void *copy, int *copied) {
  (void)comm, (void)key, (void)state;
  *(void **)copy = mark;
  *copied = 1;
  return MPI_SUCCESS;
}

static int delete_mark(MPI_Comm comm, int key, void *mark, void *state) {
  (void)comm, (void)key, (void)mark, (void)state;
  return MPI_SUCCESS;
}

static int session_init(MPI_Info info, MPI_Errhandler handler, MPI_Session *session) {
  int code = below.Session_init(info, handler, session), key = MPI_KEYVAL_INVALID;
  if (code != MPI_SUCCESS) return code;
#define WAKE_DERIVATION(Name, ...) WAKE(Name);
  EACH_DERIVATION(WAKE_DERIVATION)
  WAKE(Group_free);
  pthread_mutex_lock(&keyval_lock);
  if (open_sessions++ == 0) {
    code = mpi.Comm_create_keyval(copy_mark, delete_mark, &key, NULL);
    keyval = key;
  }
  pthread_mutex_unlock(&keyval_lock);
  return code;
}

/* A vendor may shut down with the last session, and forget its keyvals. */
static int session_finalize(MPI_Session *session) {
  if (!session || *session == MPI_SESSION_NULL) return below.Session_finalize(session);
  pthread_mutex_lock(&keyval_lock);
  int key = keyval;
  if (open_sessions > 0 && --open_sessions == 0) {
    keyval = MPI_KEYVAL_INVALID;
    if (key != MPI_KEYVAL_INVALID) mpi.Comm_free_keyval(&key);
  }
  pthread_mutex_unlock(&keyval_lock);
  return below.Session_finalize(session);
}

void follow_lineage(void) {
  AMEND(Session_init, session_init);
  AMEND(Session_finalize, session_finalize);
  AMEND_ASLEEP(Group_free, free_group);
#define AMEND_DERIVATION(Name, ...) AMEND_ASLEEP(Name, derived_##Name);
  EACH_DERIVATION(AMEND_DERIVATION)
}
