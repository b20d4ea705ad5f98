/* MPICH mishandles partitioned and persistent collective requests in arrays: up to 5.0 MPI_Testall
 * fails, in 5.0 MPI_Waitall hangs on one never started, and in 4.0 MPI_Waitany reports inactive
 * ones again. As the one part of a compound, such a request is only ever given to MPI_Test. */
#include "quirks.h"

static struct functions below;
static const struct compound_rules single;

/* The vendor writes its request into the part, and the program gets the compound's. */
#define DEFINE_SINGLE(Name, parameters, arguments)                                                 \
  static int single_##Name parameters {                                                            \
    struct call call;                                                                              \
    call_begin(&call, ON_COMM("MPI_" #Name, comm), PERSISTENT_REQUEST);                            \
    MPI_Request *const handle = request;                                                           \
    struct compound *compound = call_add_compound(&call, &single, 1, 0);                           \
    if (compound && handle) request = compound->parts;                                             \
    ATTEMPT(&call, below.Name arguments);                                                          \
    return call_end_compound(&call, compound, handle);                                             \
  }
EACH_PERSISTENT_OF_MPI_4(DEFINE_SINGLE)

static MPI_Request part_of(MPI_Request request) {
  const struct compound *compound = find_compound(request, &single, &(bool){false});
  return compound ? *compound->parts : request;
}

static int ready(int partition, MPI_Request request) {
  return below.Pready(partition, part_of(request));
}

static int ready_range(int low, int high, MPI_Request request) {
  return below.Pready_range(low, high, part_of(request));
}

static int ready_list(int length, const int partitions[], MPI_Request request) {
  return below.Pready_list(length, partitions, part_of(request));
}

static int arrived(MPI_Request request, int partition, int *flag) {
  return below.Parrived(part_of(request), partition, flag);
}

void test_new_requests_singly(void) {
#define AMEND_SINGLE(Name, parameters, arguments) AMEND(Name, single_##Name);
  EACH_PERSISTENT_OF_MPI_4(AMEND_SINGLE)
  AMEND(Pready, ready);
  AMEND(Pready_range, ready_range);
  AMEND(Pready_list, ready_list);
  AMEND(Parrived, arrived);
}
