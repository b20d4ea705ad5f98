/* A session is an error handler and a hold on the vendor. All have the same two process sets. */
#include "sessions.h"

#include "trampoline/runtime/handle_map.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

struct session {
  struct map_entry entry;
  MPI_Errhandler handler;
};

static struct handle_map sessions;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

/* The handles follow MPI_SESSION_NULL, and are long in coming round again. */
enum { HANDLE_COUNT = 1 << 24 };

static const char *const pset_names[] = {"mpi://WORLD", "mpi://SELF"};

static int refuse_session(const char *function) {
  return raise_error(ON_NOTHING(function), ABI_ERR_SESSION, "the session is null or has ended");
}

/* With the lock held, unless it is null. */
static struct session *hold(MPI_Session handle) {
  pthread_mutex_lock(&lock);
  struct session *session = (struct session *)map_find(&sessions, BITS(handle));
  if (!session) pthread_mutex_unlock(&lock);
  return session;
}

/* Begins a call on a session. `complete` says that none of its pointers is null. */
static void begin_on(struct call *call, const char *function, MPI_Session handle, bool complete) {
  call_begin(call, ON_SESSION(function, handle), NO_REQUEST);
  if (!hold(handle)) {
    call->error = refuse_session(function);
    return;
  }
  pthread_mutex_unlock(&lock);
  if (!complete) call->error = raise_null_argument(call->site);
}

static bool add_session(MPI_Errhandler handler, MPI_Session *handle) {
  static uintptr_t number;
  pthread_mutex_lock(&lock);
  struct session *session = sessions.count < HANDLE_COUNT ? malloc(sizeof *session) : NULL;
  if (session) {
    *session = (struct session){.handler = handler};
    do session->entry.key = BITS(MPI_SESSION_NULL) + 1 + number++ % HANDLE_COUNT;
    while (map_find(&sessions, session->entry.key));
    map_add(&sessions, &session->entry);
    *handle = (MPI_Session)session->entry.key;
  }
  pthread_mutex_unlock(&lock);
  return session != NULL;
}

/* Gives back the reference to the handler. */
static int fail_to_start(MPI_Errhandler handler, int abi_class, const char *reason) {
  const bool fatal =
      handler == MPI_ERRORS_ARE_FATAL || handler == PREDEFINED(MPI_Errhandler, ABI_ERRORS_ABORT);
  const int code =
      raise_error(ON("MPI_Session_init", MPT_ON_ERRHANDLER, fatal ? handler : MPI_ERRORS_RETURN),
                  abi_class, reason);
  run_session_handler(handler, MPI_SESSION_NULL, code);
  mpi.Errhandler_free(&handler);
  return code;
}

/* The info is hints: every session has the vendor's level of thread support. */
static int init(MPI_Info info, MPI_Errhandler handler, MPI_Session *session) {
  (void)info;
  if (handler == MPI_ERRHANDLER_NULL) handler = MPI_ERRORS_ARE_FATAL;
  if (!retain_session_handler(handler))
    return raise_error(ON_NOTHING("MPI_Session_init"), ABI_ERR_ARG,
                       "that is no error handler for sessions");
  if (!session) return fail_to_start(handler, ABI_ERR_ARG, "a pointer argument is null");
  if (!retain_vendor())
    return fail_to_start(handler, ABI_ERR_OTHER,
                         "this MPI library has ended and cannot start again; start one session "
                         "before MPI_Finalize, and others can follow it at any time");
  if (add_session(handler, session)) return MPI_SUCCESS;
  release_vendor();
  return fail_to_start(handler, ABI_ERR_NO_MEM, "out of memory");
}

static int finalize(MPI_Session *handle) {
  if (!handle) return raise_null_argument(ON_NOTHING("MPI_Session_finalize"));
  struct session *session = hold(*handle);
  if (!session) return refuse_session("MPI_Session_finalize");
  map_remove(&sessions, &session->entry);
  pthread_mutex_unlock(&lock);
  mpi.Errhandler_free(&session->handler);
  free(session);
  *handle = MPI_SESSION_NULL;
  release_vendor();
  return MPI_SUCCESS;
}

static bool copy_handler(MPI_Session handle, MPI_Errhandler *handler) {
  const struct session *session = hold(handle);
  if (!session) return false;
  retain_session_handler(*handler = session->handler);
  pthread_mutex_unlock(&lock);
  return true;
}

static int get_errhandler(MPI_Session session, MPI_Errhandler *handler) {
  static const char function[] = "MPI_Session_get_errhandler";
  if (!handler) return raise_null_argument(ON_SESSION(function, session));
  return copy_handler(session, handler) ? MPI_SUCCESS : refuse_session(function);
}

static int set_errhandler(MPI_Session handle, MPI_Errhandler handler) {
  static const char function[] = "MPI_Session_set_errhandler";
  struct session *session = hold(handle);
  if (!session) return refuse_session(function);
  MPI_Errhandler old = session->handler;
  const bool valid = retain_session_handler(handler);
  if (valid) session->handler = handler;
  pthread_mutex_unlock(&lock);
  if (valid) return mpi.Errhandler_free(&old);
  return raise_error(ON_SESSION(function, handle), ABI_ERR_ARG,
                     "that is no error handler for sessions");
}

static int call_errhandler(MPI_Session session, int code) {
  MPI_Errhandler handler = MPI_ERRHANDLER_NULL;
  if (!copy_handler(session, &handler)) return refuse_session("MPI_Session_call_errhandler");
  run_session_handler(handler, session, code);
  return mpi.Errhandler_free(&handler);
}

static int give_info(struct call *call, const char *key, const char *value, MPI_Info *info) {
  ATTEMPT(call, mpi.Info_create(info));
  if (call->error) return call->error;
  ATTEMPT(call, mpi.Info_set(*info, key, value));
  if (call->error) mpi.Info_free(info);
  return call->error;
}

static int get_info(MPI_Session session, MPI_Info *info) {
  struct call call;
  begin_on(&call, "MPI_Session_get_info", session, info);
  int level = MPI_THREAD_SINGLE;
  ATTEMPT(&call, mpi.Query_thread(&level));
  const char *name = level == MPI_THREAD_MULTIPLE     ? "MPI_THREAD_MULTIPLE"
                     : level == MPI_THREAD_SERIALIZED ? "MPI_THREAD_SERIALIZED"
                     : level == MPI_THREAD_FUNNELED   ? "MPI_THREAD_FUNNELED"
                                                      : "MPI_THREAD_SINGLE";
  return give_info(&call, "thread_level", name, info);
}

static int get_num_psets(MPI_Session session, MPI_Info info, int *count) {
  (void)info;
  struct call call;
  begin_on(&call, "MPI_Session_get_num_psets", session, count);
  if (count && !call.error) *count = LENGTH(pset_names);
  return call.error;
}

static int get_nth_pset(MPI_Session session, MPI_Info info, int n, int *length, char *name) {
  (void)info;
  struct call call;
  begin_on(&call, "MPI_Session_get_nth_pset", session, length && (name || *length <= 0));
  if (!length || call.error) return call.error;
  if (n < 0 || n >= (int)LENGTH(pset_names))
    return raise_error(call.site, ABI_ERR_ARG, "no process set has that number");
  if (*length < 0) return raise_error(call.site, ABI_ERR_ARG, "the buffer's length is negative");
  *length = snprintf(name, (size_t)*length, "%s", pset_names[n]) + 1;
  return MPI_SUCCESS;
}

/* Like MPICH and Open MPI 5, it ignores case. */
static MPI_Comm comm_of_pset(struct call *call, const char *name) {
  const MPI_Comm comms[LENGTH(pset_names)] = {MPI_COMM_WORLD, MPI_COMM_SELF};
  for (size_t i = 0; name && i < LENGTH(pset_names); i++)
    if (strcasecmp(name, pset_names[i]) == 0) return comms[i];
  call_fail(call, ABI_ERR_ARG, "the only process sets are mpi://WORLD and mpi://SELF");
  return MPI_COMM_NULL;
}

static int get_pset_info(MPI_Session session, const char *name, MPI_Info *info) {
  struct call call;
  begin_on(&call, "MPI_Session_get_pset_info", session, name && info);
  const MPI_Comm comm = comm_of_pset(&call, name);
  int size = 0;
  ATTEMPT(&call, mpi.Comm_size(comm, &size));
  char text[sizeof "-2147483648"];
  snprintf(text, sizeof text, "%d", size);
  return give_info(&call, "mpi_size", text, info);
}

/* A copy: the vendor would give every session, and the world model, the same handle. */
static int group_from_pset(MPI_Session session, const char *name, MPI_Group *group) {
  struct call call;
  begin_on(&call, "MPI_Group_from_session_pset", session, name && group);
  const MPI_Comm comm = comm_of_pset(&call, name);
  MPI_Group shared = MPI_GROUP_NULL;
  int size = 0;
  ATTEMPT(&call, mpi.Comm_size(comm, &size));
  ATTEMPT(&call, mpi.Comm_group(comm, &shared));
  ATTEMPT(&call, mpi.Group_range_incl(shared, 1, (int[][3]){{0, size - 1, 1}}, group));
  if (shared != MPI_GROUP_NULL) mpi.Group_free(&shared);
  return call.error;
}

void own_sessions(void) {
  if (SUPPORT(Session_init) != MPT_UNSUPPORTED) {
    /* MPICH 4.0, MVAPICH 4.1 and Open MPI 5 crash. */
    if (!follows_standard(5, 0)) keep_vendor_for_late_sessions();
    return;
  }
  share_vendor_between_models();
  own_session_handlers();
  REPLACE(Session_init, init);
  REPLACE(Session_finalize, finalize);
  REPLACE(Session_get_errhandler, get_errhandler);
  REPLACE(Session_set_errhandler, set_errhandler);
  REPLACE(Session_call_errhandler, call_errhandler);
  REPLACE(Session_get_info, get_info);
  REPLACE(Session_get_num_psets, get_num_psets);
  REPLACE(Session_get_nth_pset, get_nth_pset);
  REPLACE(Session_get_pset_info, get_pset_info);
  REPLACE(Group_from_session_pset, group_from_pset);
}
