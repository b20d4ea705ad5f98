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

/* A request on a file goes on only in a completion call that is given it, and one that has ended
 * breaks if it is polled again, as the calls on arrays do. MPI_Test on it alone is safe. The steps
 * of a file's collective accesses share one communicator and get mixed up, unless they go one
 * access after the other, as in the vendor's MPI_Waitall. */
#define DEFINE_APART(Name, parameters, arguments)                                                  \
  static SELDOM int apart_##Name parameters {                                                      \
    static const struct compound_rules rules = {.start = leave_parts_running};                     \
    struct call call;                                                                              \
    call_begin(&call, ON("MPI_" #Name, MPT_ON_FILE, fh), NEW_REQUEST);                             \
    struct compound *compound = call_add_compound(&call, &rules, 1, 0);                            \
    ATTEMPT(&call, below.Name arguments);                                                          \
    if (!call.error) *compound->parts = *request, compound->queue = (uintptr_t)fh;                 \
    return call_end_compound(&call, compound, request);                                            \
  }
EACH_FILE_REQUEST(DEFINE_APART)

void test_file_requests_singly(void) {
#define AMEND_APART(Name, parameters, arguments) AMEND(Name, apart_##Name);
  EACH_FILE_REQUEST(AMEND_APART)
}
