/* The program's own handlers wait anyway. A predefined one acts at once, so where it may be the
 * wrong one, a shadow takes its place: a handler of ours that waits, and then does the same. */
#include "objectless_errors.h"

#include <pthread.h>

static struct functions below;
static pthread_mutex_t lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static _Atomic bool routes;
static bool self_was_set;
static _Thread_local int concluded_code;

enum { FATAL, ABORT, RETURN, PREDEFINED_HANDLERS };

static MPI_Errhandler _Atomic shadows[PREDEFINED_HANDLERS]; /* 0 until it is needed */

static MPI_Errhandler original(int which) {
  if (which == ABORT) return PREDEFINED(MPI_Errhandler, ABI_ERRORS_ABORT);
  return which == FATAL ? MPI_ERRORS_ARE_FATAL : MPI_ERRORS_RETURN;
}

static void act_as(int which, const uintptr_t *bits, const int *abi_code) {
  if (which == RETURN) return;
  below.Comm_set_errhandler((MPI_Comm)*bits, original(which));
  mpi.Comm_call_errhandler((MPI_Comm)*bits, error_to_vendor(*abi_code));
}

#define DEFINE_SHADOW(WHICH)                                                                       \
  static void act_as_##WHICH(const uintptr_t *bits, const int *abi_code, ...) {                    \
    act_as(WHICH, bits, abi_code);                                                                 \
  }                                                                                                \
  static void wait_as_##WHICH(MPI_Comm *comm, int *code, ...) {                                    \
    postpone_handler((mpt_address)act_as_##WHICH, BITS(*comm), code);                              \
  }
DEFINE_SHADOW(FATAL)
DEFINE_SHADOW(ABORT)
DEFINE_SHADOW(RETURN)

static MPI_Errhandler shadow_of(int which) {
  static MPI_Comm_errhandler_function *const functions[] = {wait_as_FATAL, wait_as_ABORT,
                                                            wait_as_RETURN};
  MPI_Errhandler made;
  if (!shadows[which] && mpi.Comm_create_errhandler(functions[which], &made) == MPI_SUCCESS)
    shadows[which] = made;
  expect_handlers();
  WAKE(Comm_get_errhandler), WAKE(Errhandler_free);
  return shadows[which] ? shadows[which] : original(which);
}

static int get_handler(MPI_Comm comm, MPI_Errhandler *handler) {
  const int code = below.Comm_get_errhandler(comm, handler);
  for (int which = 0; code == MPI_SUCCESS && which < PREDEFINED_HANDLERS; which++) {
    if (!shadows[which] || *handler != shadows[which]) continue;
    below.Errhandler_free(handler);
    *handler = original(which);
  }
  return code;
}

/* Open MPI counts the references to a predefined handler, and get_handler takes none. */
static int free_handler(MPI_Errhandler *handler) {
  for (int which = 0; handler && which < PREDEFINED_HANDLERS; which++) {
    if (!shadows[which] || *handler != original(which)) continue;
    *handler = MPI_ERRHANDLER_NULL;
    return MPI_SUCCESS;
  }
  return below.Errhandler_free(handler);
}

/* PREDEFINED_HANDLERS for one of the program's. */
static int handler_of(MPI_Comm comm) {
  MPI_Errhandler handler;
  if (get_handler(comm, &handler) != MPI_SUCCESS) return PREDEFINED_HANDLERS;
  int which = 0;
  while (which < PREDEFINED_HANDLERS && handler != original(which)) which++;
  free_handler(&handler);
  return which;
}

static void shade(MPI_Comm comm, MPI_Comm right) {
  const int which = handler_of(comm);
  if (which == PREDEFINED_HANDLERS) return;
  /* A call would succeed after the shadow of MPI_ERRORS_RETURN. */
  const bool needed = which != handler_of(right) && !(which == RETURN && handlers_hide_failure);
  if (needed || shadows[which])
    below.Comm_set_errhandler(comm, needed ? shadow_of(which) : original(which));
}

static int set_handler(MPI_Comm comm, MPI_Errhandler handler) {
  if (comm != MPI_COMM_WORLD && comm != MPI_COMM_SELF)
    return below.Comm_set_errhandler(comm, handler);
  pthread_mutex_lock(&lock);
  const int code = below.Comm_set_errhandler(comm, handler);
  if (code == MPI_SUCCESS && mpi_is_running()) {
    routes = true;
    self_was_set |= comm == MPI_COMM_SELF;
    const MPI_Comm right = comm_of_objectless_errors();
    if (comm == MPI_COMM_WORLD || right == MPI_COMM_SELF || shadows[FATAL])
      shade(MPI_COMM_WORLD, right);
    /* In MPICH, MPI_COMM_SELF has MPI_COMM_WORLD's handler until it is given one. */
    if (self_was_set || traits.raises_on_self) shade(MPI_COMM_SELF, right);
  }
  pthread_mutex_unlock(&lock);
  return code;
}

/* Asking the vendor would raise a second error for a code that a callback has made up. */
static int class_of(int code) {
  enum { MPICH_CLASS_BITS = 0x7f, MPICH_ADDED_BIT = 0x40000000 };
  int class = code;
  /* Its libraries' own codes lie beyond the last class. */
  if (HEADER_IS_STANDARD && code > MPI_ERR_LASTCODE) vendor.Error_class(code, &class);
  return HEADER_FAMILY == MPICH_FAMILY && !(code & MPICH_ADDED_BIT) ? code & MPICH_CLASS_BITS
                                                                    : class;
}

static bool lacks_object(int code, enum error_scope scope) {
  const int class = class_of(code);
  if (scope == ON_VALID_OBJECT)
    return class == MPI_ERR_COMM || class == MPI_ERR_WIN ||
           class == error_to_vendor(ABI_ERR_SESSION);
  if (scope == ON_OPERATIONS)
    return class == MPI_ERR_REQUEST || class == MPI_ERR_ARG || class == MPI_ERR_COUNT;
  return scope == NONE_ON_OBJECT;
}

int conclude_in(int code, enum error_scope scope) {
  const int raised = waiting_code();
  if (!routes || raised <= 0 || !lacks_object(raised, scope) || !mpi_is_running())
    return conclude_call(code);
  const MPI_Comm right = comm_of_objectless_errors();
  const abi_handle wrong = right == MPI_COMM_SELF ? ABI_COMM_WORLD : ABI_COMM_SELF;
  if (!withdraw_waiting_handler(wrong) && !withdraw_waiting_handler(predefined[wrong]))
    return conclude_call(code);
  mpi.Comm_call_errhandler(right, raised);
  return conclude_call(raised);
}

bool begin_conclusion(int code) {
  concluded_code = code;
  return failure_code(code) > 0;
}

int end_conclusion(enum error_scope scope) { return conclude_in(concluded_code, scope); }

void route_objectless_errors(void) {
  AMEND(Comm_set_errhandler, set_handler);
  AMEND_ASLEEP(Comm_get_errhandler, get_handler);
  AMEND_ASLEEP(Errhandler_free, free_handler);
}
