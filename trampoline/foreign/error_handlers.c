#include "errors.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef void error_handler(void *object, int *code, ...);

static _Thread_local struct deferred {
  error_handler *handler;
  void *object; /* or an int in its place */
  int code;
} deferred;

unsigned first_slow_code = 1;

static void count_deferred(int change) {
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  static int count;
  pthread_mutex_lock(&lock);
  count += change;
  __atomic_store_n(&first_slow_code, count == 0, __ATOMIC_RELAXED);
  pthread_mutex_unlock(&lock);
}

/* Returns the code as the handler has left it. */
static int run_deferred_handler(void) {
  struct deferred call = deferred;
  deferred.handler = NULL;
  count_deferred(-1);
  /* Open MPI adds a text and a null pointer, which some handlers read. */
  call.handler(&call.object, &call.code, "", NULL);
  return call.code;
}

void defer_error_handler(void *function, size_t size, const void *object, const int *code) {
  if (deferred.handler) run_deferred_handler(); /* one call has raised two errors */
  deferred = (struct deferred){(error_handler *)(uintptr_t)function, NULL, *code};
  memcpy(&deferred.object, object, size);
  count_deferred(1);
}

int finish_slowly(int code) {
  const int result = error_from_abi(code);
  if (!deferred.handler) return result;
  const int given = deferred.code, left = run_deferred_handler();
  return result == given ? left : result;
}

static bool errors_are_fatal(MPI_Comm comm) {
  MPI_Errhandler handler = MPI_ERRHANDLER_NULL;
  abi.Comm_get_errhandler(comm, &handler);
  const bool fatal = handler == MPI_ERRORS_ARE_FATAL || handler == MPI_ERRORS_ABORT;
  if (handler != MPI_ERRHANDLER_NULL) abi.Errhandler_free(&handler);
  return fatal;
}

/* Programs expect an error without an object on MPI_COMM_SELF or, before MPI 4, on MPI_COMM_WORLD.
 */
int raise_error(struct site site, int abi_class, const char *reason) {
  MPI_Comm comm = (MPI_Comm)site.object;
  if (site.kind != MPT_ON_COMM || comm == MPI_COMM_NULL)
    comm = errors_are_fatal(MPI_COMM_SELF) ? MPI_COMM_WORLD : MPI_COMM_SELF;
  if (errors_are_fatal(comm)) fprintf(stderr, "mpitrampoline: %s: %s\n", site.function, reason);
  abi.Comm_call_errhandler(comm, abi_class);
  return abi_class;
}

int refuse_extension(const char *name) {
  return finish(raise_error(ON_NOTHING(name), MPI_ERR_UNSUPPORTED_OPERATION,
                            "this extension of " INTERFACE_NAME " cannot be translated. Run the "
                            "program on the MPI that it was built for."));
}

void stop(const char *message) {
  fprintf(stderr, "mpitrampoline: %s\n", message);
  exit(EXIT_FAILURE);
}
