/* Connects wrapper/common/ to the trampoline. */
#include "interposition.h"
#include "wrapper/common/requests.h"

#include <stdio.h>

static void explain_if_fatal(struct site site, const char *reason, MPI_Errhandler handler) {
  if (handler == MPI_ERRORS_ARE_FATAL || handler == MPI_ERRORS_ABORT)
    fprintf(stderr, "mpitrampoline: %s: %s\n", site.function, reason);
  PMPI_Errhandler_free(&handler);
}

#define RAISE_ON(Object, object)                                                                   \
  if (PMPI_##Object##_get_errhandler(object, &handler) == MPI_SUCCESS)                             \
    explain_if_fatal(site, reason, handler);                                                       \
  PMPI_##Object##_call_errhandler(object, error);                                                  \
  return error

static int raise_error(struct site site, int error, const char *reason) {
  if (error == NO_MEMORY_CLASS) error = MPI_ERR_NO_MEM; /* it differs in MPICH's interface */
  MPI_Errhandler handler = MPI_ERRHANDLER_NULL;
  switch (site.kind) {
  case MPT_ON_COMM: RAISE_ON(Comm, (MPI_Comm)site.object);
  case MPT_ON_FILE: RAISE_ON(File, (MPI_File)site.object);
  case MPT_ON_SESSION: RAISE_ON(Session, (MPI_Session)site.object);
  case MPT_ON_WIN: RAISE_ON(Win, (MPI_Win)site.object);
  default: RAISE_ON(Comm, MPI_COMM_SELF);
  }
}

static int (*below_finalize)(void);

static int finalize(void) {
  settle_unattended_requests();
  return below_finalize();
}

/* Below the profiling interface, so that a request may be completed from C, and by PMPI_Wait. */
static void wake_request_layer(void) {
#define INTERPOSE_OWNED(Name, parameters) INTERPOSE(Name, owned_##Name, below_requests.Name);
  EACH_REQUEST_FUNCTION(INTERPOSE_OWNED)
  INTERPOSE(Finalize, finalize, below_finalize);
}

__attribute__((constructor)) static void fill_common_mpi(void) {
#define USE_PMPI(Name) common_mpi.Name = PMPI_##Name;
  EACH_COMMON_FUNCTION(USE_PMPI)
  common_mpi.raise = raise_error;
  common_mpi.wake_request_layer = wake_request_layer;
}
