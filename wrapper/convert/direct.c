/* The direct mode. While every error handler that a call can reach is fatal, no error code comes
 * back, so a slot of the trampoline's table can lead to the vendor itself, or to a function that
 * converts the inputs and jumps there. MPI_Init enters the mode. It ends for good before anything
 * that could make a call return an error. */
#include "convert.h"

#include <pthread.h>

static _Atomic enum { NOT_YET, DIRECT, ENDED } mode;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static int wait_as_vendor(MPI_Request *request, MPI_Status *status) {
  return AWAKE(Wait)(request, status);
}

static int waitall_as_vendor(int count, MPI_Request requests[], MPI_Status statuses[]) {
  return AWAKE(Waitall)(count, requests, statuses);
}

static int isend_as_vendor(const void *buffer, int count, MPI_Datatype datatype, int peer, int tag,
                           MPI_Comm comm, MPI_Request *request) {
  return AWAKE(Isend)(buffer, count, datatype, peer, tag, comm, request);
}

static int irecv_as_vendor(void *buffer, int count, MPI_Datatype datatype, int peer, int tag,
                           MPI_Comm comm, MPI_Request *request) {
  return AWAKE(Irecv)(buffer, count, datatype, peer, tag, comm, request);
}

#define IF_LATE(function) (CONSTANT_HANDLES ? NULL : (mpt_address)(function))

static void rebind_all(bool direct) {
  static const struct mpt_direct offer = {FAMILY_NAME, IF_LATE(wait_as_vendor),
                                          IF_LATE(waitall_as_vendor), IF_LATE(isend_as_vendor),
                                          IF_LATE(irecv_as_vendor)};
  if (trampoline_host.set_direct_mode) trampoline_host.set_direct_mode(direct ? &offer : NULL);
  for (const struct direct_function *f = CONVERTED(direct_functions); f->name; f++) {
    /* An amendment that is asleep may wake. */
    const mpt_address below = function_at(&mpi, f->number);
    const bool bypasses = f->converts_nothing && below == function_at(&awake, f->number);
    trampoline_host.rebind(f->name, !direct ? f->converting : bypasses ? below : f->direct);
  }
  trampoline_host.rebind("MPI_Type_size", direct ? CONVERTED(direct_Type_size)()
                                                 : (mpt_address)CONVERTED(Type_size));
}

void CONVERTED(end_direct_mode)(void) {
  if (mode == ENDED) return;
  pthread_mutex_lock(&lock);
  if (mode == DIRECT) rebind_all(false);
  mode = ENDED;
  pthread_mutex_unlock(&lock);
}

/* The launcher may have chosen another initial handler. */
static bool has_fatal_handler(MPI_Comm comm) {
  MPI_Errhandler handler = MPI_ERRHANDLER_NULL;
  if (comm == MPI_COMM_NULL) return true;
  if (vendor.Comm_get_errhandler(comm, &handler) != MPI_SUCCESS) return false;
  const bool fatal = is_fatal_handler(handler);
  vendor.Errhandler_free(&handler);
  return fatal;
}

/* With several threads, one could be inside a call while another sets a handler. */
static bool may_be_direct(void) {
  int level = MPI_THREAD_MULTIPLE;
  MPI_Comm parent = MPI_COMM_NULL;
  return trampoline_host.rebind && vendor.Query_thread && vendor.Comm_get_parent &&
         vendor.Query_thread(&level) == MPI_SUCCESS && level != MPI_THREAD_MULTIPLE &&
         vendor.Comm_get_parent(&parent) == MPI_SUCCESS && has_fatal_handler(MPI_COMM_WORLD) &&
         has_fatal_handler(MPI_COMM_SELF) && has_fatal_handler(parent);
}

void CONVERTED(begin_direct_mode)(void) {
  pthread_mutex_lock(&lock);
  if (mode == NOT_YET && may_be_direct()) {
    rebind_all(true);
    mode = DIRECT;
  }
  pthread_mutex_unlock(&lock);
}
