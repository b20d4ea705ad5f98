/* Connects the runtime to the C functions. */
#include "interposition.h"
#include "trampoline/loader/program_rules.h"
#include "trampoline/runtime/request_layer.h"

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

__attribute__((constructor)) static void connect_runtime(void) {
#define USE_PMPI(Name) runtime_mpi.Name = PMPI_##Name;
  EACH_RUNTIME_FUNCTION(USE_PMPI)
  runtime_mpi.prefers_world_handler = mpitrampoline_prefers_world_handler;
  runtime_mpi.wake_request_layer = wake_request_layer;
}
