/* Requests that MPICH mishandles. */
#include "quirks.h"

static struct functions below;

/* Partitioned and persistent collective requests in arrays: up to 5.0 MPI_Testall fails, in 5.0
 * MPI_Waitall hangs on one never started, and in 4.0 MPI_Waitany reports inactive ones again. As
 * the one part of a compound, such a request is only ever completed by itself. */
static int end_alone(struct call *call, struct compound *compound, MPI_Request *request) {
  if (!call->error) {
    compound->borrows_handle = compound->is_alone = true;
    *compound->parts = *request;
  }
  return call_end_compound(call, compound, request);
}

#define DEFINE_ALONE(Name, parameters, arguments)                                                  \
  static SELDOM int alone_##Name parameters {                                                      \
    static const struct compound_rules none;                                                       \
    struct call call;                                                                              \
    call_begin(&call, ON_COMM("MPI_" #Name, comm), PERSISTENT_REQUEST);                            \
    struct compound *compound = call_add_compound(&call, &none, 1, 0);                             \
    ATTEMPT(&call, below.Name arguments);                                                          \
    return end_alone(&call, compound, request);                                                    \
  }
EACH_PERSISTENT_COLLECTIVE(DEFINE_ALONE)
EACH_PARTITIONED_INIT(DEFINE_ALONE)

void test_new_requests_singly(void) {
#define AMEND_ALONE(Name, parameters, arguments) AMEND(Name, alone_##Name);
  EACH_PERSISTENT_COLLECTIVE(AMEND_ALONE)
  EACH_PARTITIONED_INIT(AMEND_ALONE)
}

/* A request on a file goes on only in a completion call that is given it. Beside one that never
 * completes, MPI_Testall advances it and leaves it to the program. */
static void advance_file_request(MPI_Request request) {
  MPI_Request both[2] = {request, MPI_REQUEST_NULL};
  if (start_endless_request(&both[1]) != MPI_SUCCESS) return;
  vendor.Testall(2, both, &(int){0}, (MPI_Status[2]){{0}});
  free_endless_request(both[1]);
}

#define DEFINE_ADVANCED(Name, parameters, arguments)                                               \
  static SELDOM int advanced_##Name parameters {                                                   \
    static const struct block_hooks hooks = {.advance = advance_file_request};                     \
    struct call call;                                                                              \
    call_begin(&call, ON("MPI_" #Name, MPT_ON_FILE, fh), NEW_REQUEST);                             \
    call_add_block(&call, 0, &hooks);                                                              \
    ATTEMPT(&call, below.Name arguments);                                                          \
    return call_end(&call, call.error, request);                                                   \
  }
EACH_FILE_REQUEST(DEFINE_ADVANCED)

void advance_file_requests(void) {
#define AMEND_ADVANCED(Name, parameters, arguments) AMEND(Name, advanced_##Name);
  EACH_FILE_REQUEST(AMEND_ADVANCED)
}
