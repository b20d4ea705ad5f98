#include "raising.h"

#include <stdio.h>
#include <stdlib.h>

bool mpi_is_running(void) {
  int initialized = 0, finalized = 0;
  runtime_mpi.Initialized(&initialized);
  runtime_mpi.Finalized(&finalized);
  return initialized && !finalized;
}

bool is_fatal_handler(MPI_Errhandler handler) {
  if (handler == MPI_ERRORS_ARE_FATAL) return true;
#ifdef MPI_ERRORS_ABORT
  if (!runtime_mpi.errors_abort) return handler == MPI_ERRORS_ABORT;
#endif
  return BITS(handler) == runtime_mpi.errors_abort;
}

/* Only to be compared: the reference is given back. */
static MPI_Errhandler handler_of(struct site site) {
  MPI_Errhandler handler = MPI_ERRORS_ARE_FATAL;
  int code = MPI_SUCCESS;
  switch (site.kind) {
  case MPT_ON_COMM: code = runtime_mpi.Comm_get_errhandler((MPI_Comm)site.object, &handler); break;
  case MPT_ON_WIN: code = runtime_mpi.Win_get_errhandler((MPI_Win)site.object, &handler); break;
  case MPT_ON_FILE: code = runtime_mpi.File_get_errhandler((MPI_File)site.object, &handler); break;
  case MPT_ON_SESSION:
    code = runtime_mpi.Session_get_errhandler((MPI_Session)site.object, &handler);
    break;
  case MPT_ON_ERRHANDLER: return (MPI_Errhandler)site.object;
  default: return handler;
  }
  /* MPI has reported the invalid object, and its handler has returned. */
  if (code != MPI_SUCCESS) return MPI_ERRORS_RETURN;
  MPI_Errhandler reference = handler;
  if (reference != MPI_ERRHANDLER_NULL) runtime_mpi.Errhandler_free(&reference);
  return handler;
}

static bool has_handler(struct site site) {
  switch (site.kind) {
  case MPT_ON_COMM: return site.object != BITS(MPI_COMM_NULL);
  case MPT_ON_WIN: return site.object != BITS(MPI_WIN_NULL);
  case MPT_ON_FILE: return runtime_mpi.File_get_errhandler;
  case MPT_ON_SESSION:
    return site.object != BITS(MPI_SESSION_NULL) && runtime_mpi.Session_get_errhandler;
  case MPT_ON_ERRHANDLER:
    return site.object == BITS(MPI_ERRORS_RETURN) || is_fatal_handler((MPI_Errhandler)site.object);
  default: return false;
  }
}

/* MPI 4 moved these errors from MPI_COMM_WORLD to MPI_COMM_SELF, and a program may have prepared
 * for either. */
MPI_Comm comm_of_objectless_errors(void) {
  const bool world_first = runtime_mpi.prefers_world_handler && runtime_mpi.prefers_world_handler();
  const MPI_Comm first = world_first ? MPI_COMM_WORLD : MPI_COMM_SELF;
  if (handler_of(ON_COMM(NULL, first)) != MPI_ERRORS_ARE_FATAL) return first;
  return world_first ? MPI_COMM_SELF : MPI_COMM_WORLD;
}

static void call_handler(struct site site, int code) {
  switch (site.kind) {
  case MPT_ON_COMM: runtime_mpi.Comm_call_errhandler((MPI_Comm)site.object, code); break;
  case MPT_ON_WIN: runtime_mpi.Win_call_errhandler((MPI_Win)site.object, code); break;
  case MPT_ON_FILE: runtime_mpi.File_call_errhandler((MPI_File)site.object, code); break;
  case MPT_ON_SESSION: runtime_mpi.Session_call_errhandler((MPI_Session)site.object, code); break;
  default:
    if (mpi_is_running()) runtime_mpi.Abort(MPI_COMM_WORLD, EXIT_FAILURE);
    exit(EXIT_FAILURE);
  }
}

static int class_in_header(int abi_class) {
  switch (abi_class) {
  case BUFFER_CLASS: return MPI_ERR_BUFFER;
  case COUNT_CLASS: return MPI_ERR_COUNT;
  case REQUEST_CLASS: return MPI_ERR_REQUEST;
  case ARGUMENT_CLASS: return MPI_ERR_ARG;
  case NO_MEMORY_CLASS: return MPI_ERR_NO_MEM;
  case UNSUPPORTED_CLASS: return MPI_ERR_UNSUPPORTED_OPERATION;
  default: return MPI_ERR_OTHER;
  }
}

int raise_error(struct site site, int abi_class, const char *reason) {
  const int class = class_in_header(abi_class);
  struct raised_error error = {site, abi_class, reason, class, class, ""};
  snprintf(error.text, sizeof error.text, "%s: %s", site.function, reason);
  if (runtime_mpi.refine_error) runtime_mpi.refine_error(&error);
  if (site.kind == MPT_ON_TOOL) return error.code;

  if (!has_handler(site))
    site = mpi_is_running() ? ON_COMM(site.function, comm_of_objectless_errors())
                            : ON_NOTHING(site.function);
  const MPI_Errhandler handler = handler_of(site);
  if (is_fatal_handler(handler)) {
    fprintf(stderr, "mpitrampoline: %s\n", error.text);
    call_handler(site, error.fatal_code);
  } else if (handler != MPI_ERRORS_RETURN) {
    call_handler(site, error.code);
  }
  return error.code;
}

int raise_no_memory(struct site site) {
  return raise_error(site, NO_MEMORY_CLASS, "no memory is left to convert the arguments");
}
