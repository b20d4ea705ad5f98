/* The layers between the vendor and the conversions, from the bottom up. Each sees the functions of
 * those before it, and may put its own in front of them. */
#include "layers.h"

#include "objects/final_steps.h"
#include "objects/kept_handles.h"
#include "objects/lines.h"
#include "objects/objectless_errors.h"
#include "objects/owned_requests.h"
#include "objects/sessions.h"
#include "provided/datatypes/narrow.h"
#include "provided/provided.h"
#include "quirks/quirks.h"

static void (*const layers[])(void) = {
    /* First what the vendor gets wrong, so that nothing is built on a fault. */
    mend_quirks,
    index_predefined,
    provide_integer_forms,
    /* Our own infos never reach a layer below this one. */
    own_infos,
    take_final_steps_after_callbacks,
    /* While it still shows whether the vendor lacks what needs them. */
    open_lines,

    watch_operators,
    /* These do not depend on each other's order. */
    provide_abi_queries,
    provide_error_removal,
    provide_gpu_queries,
    provide_info_functions,
    provide_large_callbacks,
    provide_large_constructors,
    provide_large_packing,
    provide_large_reductions,
    provide_large_vectors,
    provide_partitioned,
    provide_persistent_collectives,
    provide_request_status,
    provide_sendrecv,
    provide_tool_events,
    provide_type_queries,

    /* In front of the provided persistent collectives, and of the vendor's int forms. */
    provide_flat_collectives,
    match_large_vectors,
    /* In front of every function that takes an error handler, provided or not. */
    provide_errors_abort,
    route_objectless_errors,
    /* Only for what no layer has done better. */
    provide_narrowed_forms,
    refuse_missing_functions,
    /* On top, so that it can sleep: see AMEND_ASLEEP. */
    own_requests,
    /* Above all that needs to see the vendor start and end. */
    own_sessions,
    provide_group_constructors,
    provide_bsend_buffers,
};

static void connect_runtime(void) {
#define CONNECT(Name) runtime_mpi.Name = mpi.Name;
  EACH_RUNTIME_FUNCTION(CONNECT)
  /* With our sessions, the top of the stack answers for the world model alone. */
  runtime_mpi.Initialized = vendor.Initialized;
  runtime_mpi.Finalized = vendor.Finalized;
  if (SUPPORT(File_get_errhandler) == MPT_UNSUPPORTED) runtime_mpi.File_get_errhandler = NULL;
  runtime_mpi.code_to_program = error_from_vendor;
  runtime_mpi.code_from_program = error_to_vendor;
  runtime_mpi.refine_error = refine_own_error;
  runtime_mpi.prefers_world_handler = trampoline_host.prefers_world_handler;
  runtime_mpi.errors_abort = predefined[ABI_ERRORS_ABORT];
}

void stack_layers(void) {
  begin_stack();
  for (size_t i = 0; i < LENGTH(layers); i++) layers[i]();
  end_stack();
  connect_runtime();
}
