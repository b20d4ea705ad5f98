/* The error handlers of our sessions. They can be made before the vendor has started. */
#include "sessions.h"

#include "trampoline/runtime/handle_map.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

static struct functions below;

struct session_handler {
  struct map_entry entry;
  MPI_Session_errhandler_function *function;
  size_t references;
};

static struct handle_map handlers;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

/* An odd value is no object's address. As handles and as integers, these come after Open MPI's
 * indices and before MPICH's handles. */
enum { FIRST_HANDLE = (1 << 24) + 1, HANDLE_LIMIT = 1 << 26 };

static bool is_own(uintptr_t bits) {
  return bits % 2 == 1 && bits >= FIRST_HANDLE && bits < HANDLE_LIMIT;
}

static bool is_predefined(MPI_Errhandler handler) {
  return handler == MPI_ERRORS_RETURN || handler == MPI_ERRORS_ARE_FATAL ||
         handler == PREDEFINED(MPI_Errhandler, ABI_ERRORS_ABORT);
}

static struct session_handler *find_handler(MPI_Errhandler handler) {
  return (struct session_handler *)map_find(&handlers, BITS(handler));
}

bool retain_session_handler(MPI_Errhandler handler) {
  WAKE(Errhandler_free);
  pthread_mutex_lock(&lock);
  struct session_handler *found = find_handler(handler);
  if (found) found->references++;
  pthread_mutex_unlock(&lock);
  return found || is_predefined(handler);
}

static _Noreturn void abort_for(int code) {
  char text[MPI_MAX_ERROR_STRING] = "";
  int length = 0;
  const int abi_code = error_from_vendor(code);
  const char *name =
      error_class_name(own_error_class(abi_code) ? own_error_class(abi_code) : abi_code);
  if (!name) mpi.Error_string(code, text, &length);
  fprintf(stderr, "mpitrampoline: fatal error on a session: %s\n", name ? name : text);
  mpi.Abort(MPI_COMM_WORLD, EXIT_FAILURE);
  exit(EXIT_FAILURE);
}

void run_session_handler(MPI_Errhandler handler, MPI_Session session, int code) {
  pthread_mutex_lock(&lock);
  const struct session_handler *found = find_handler(handler);
  MPI_Session_errhandler_function *function = found ? found->function : NULL;
  pthread_mutex_unlock(&lock);
  if (function)
    function(&session, &code);
  else if (handler != MPI_ERRORS_RETURN && code != MPI_SUCCESS)
    abort_for(code);
}

static int create(MPI_Session_errhandler_function *function, MPI_Errhandler *handler) {
  static uintptr_t next = FIRST_HANDLE;
  const struct site site = ON_NOTHING("MPI_Session_create_errhandler");
  if (!function || !handler) return raise_null_argument(site);
  WAKE(Errhandler_free), WAKE(Errhandler_c2f), WAKE(Errhandler_f2c);
  WAKE(Comm_set_errhandler), WAKE(Win_set_errhandler), WAKE(File_set_errhandler);
  pthread_mutex_lock(&lock);
  const bool has_room = handlers.count < (HANDLE_LIMIT - FIRST_HANDLE) / 2;
  struct session_handler *made = has_room ? malloc(sizeof *made) : NULL;
  if (made) {
    do next = is_own(next + 2) ? next + 2 : FIRST_HANDLE;
    while (map_find(&handlers, next));
    *made = (struct session_handler){{.key = next}, function, 1};
    map_add(&handlers, &made->entry);
    *handler = (MPI_Errhandler)next;
  }
  pthread_mutex_unlock(&lock);
  return made ? MPI_SUCCESS : raise_no_memory(site);
}

static bool release(MPI_Errhandler handler) {
  pthread_mutex_lock(&lock);
  struct session_handler *found = find_handler(handler);
  const bool exists = found != NULL;
  if (found && --found->references == 0) {
    map_remove(&handlers, &found->entry);
    free(found);
  }
  pthread_mutex_unlock(&lock);
  return exists;
}

/* Open MPI counts the references to a predefined handler, and knows nothing of a session's. */
static int free_handler(MPI_Errhandler *handler) {
  if (!handler || !(is_own(BITS(*handler)) || is_predefined(*handler)))
    return below.Errhandler_free(handler);
  if (!is_predefined(*handler) && !release(*handler))
    return raise_error(ON_NOTHING("MPI_Errhandler_free"), ABI_ERR_ARG,
                       "the error handler has been freed already");
  *handler = MPI_ERRHANDLER_NULL;
  return MPI_SUCCESS;
}

static MPI_Fint to_integer(MPI_Errhandler handler) {
  return is_own(BITS(handler)) ? (MPI_Fint)BITS(handler) : below.Errhandler_c2f(handler);
}

static MPI_Errhandler from_integer(MPI_Fint integer) {
  return is_own(BITS(integer)) ? (MPI_Errhandler)BITS(integer) : below.Errhandler_f2c(integer);
}

/* Open MPI would take our handle for an address. */
#define DEFINE_SETTER(Name, Type, kind)                                                            \
  static int checked_##Name(Type object, MPI_Errhandler handler) {                                 \
    if (!is_own(BITS(handler))) return below.Name(object, handler);                                \
    return raise_error(ON("MPI_" #Name, kind, object), ABI_ERR_ARG,                                \
                       "that error handler was made for sessions");                                \
  }
DEFINE_SETTER(Comm_set_errhandler, MPI_Comm, MPT_ON_COMM)
DEFINE_SETTER(Win_set_errhandler, MPI_Win, MPT_ON_WIN)
DEFINE_SETTER(File_set_errhandler, MPI_File, MPT_ON_FILE)

void own_session_handlers(void) {
  REPLACE(Session_create_errhandler, create);
  AMEND_ASLEEP(Errhandler_free, free_handler);
  AMEND_ASLEEP(Errhandler_c2f, to_integer);
  AMEND_ASLEEP(Errhandler_f2c, from_integer);
  AMEND_ASLEEP(Comm_set_errhandler, checked_Comm_set_errhandler);
  AMEND_ASLEEP(Win_set_errhandler, checked_Win_set_errhandler);
  AMEND_ASLEEP(File_set_errhandler, checked_File_set_errhandler);
}
