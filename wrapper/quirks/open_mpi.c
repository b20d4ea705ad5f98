/* Faults of Open MPI 4.1 and 5.0. */
#include "quirks.h"

static struct functions below;

static void define_hidden(abi_handle constant, const char *symbol) {
  const uintptr_t address = (uintptr_t)find_vendor_symbol(symbol);
  if (address) define_predefined(constant, address, ABI_DATATYPE_NULL, sizeof(MPI_Datatype));
}

/* Its header hides MPI_LB and MPI_UB, but its library keeps them. */
void find_bound_markers(void) {
  define_hidden(ABI_LB, "ompi_mpi_lb");
  define_hidden(ABI_UB, "ompi_mpi_ub");
}

/* Open MPI leaves MPI_ERROR out of this empty status, where MPICH's test suite reads it. */
static int request_get_status(MPI_Request request, int *flag, MPI_Status *status) {
  const int code = below.Request_get_status(request, flag, status);
  if (code == MPI_SUCCESS && request == MPI_REQUEST_NULL && status != MPI_STATUS_IGNORE)
    status->MPI_ERROR = MPI_SUCCESS;
  return code;
}

void complete_null_status(void) { AMEND(Request_get_status, request_get_status); }

/* Open MPI 5.0 hangs or delivers wrong data if the two sides differ in their order, their
 * partitions or have a datatype with holes. */
void withdraw_partitioned(void) { REPLACE(Psend_init, NULL); }

/* The lowest rank in `merged` that shares the resource, or MPI_UNDEFINED. */
static int find_color(MPI_Comm merged, int type, MPI_Info info, int *color) {
  MPI_Comm sharers;
  *color = MPI_UNDEFINED;
  int code = below.Comm_split_type(merged, type, 0, info, &sharers);
  if (code != MPI_SUCCESS || sharers == MPI_COMM_NULL) return code;
  vendor.Comm_rank(merged, color);
  code = vendor.Bcast(color, 1, MPI_INT, 0, sharers);
  vendor.Comm_free(&sharers);
  return code;
}

/* Open MPI 4.1 crashes on an intercommunicator. */
static int split_type(MPI_Comm comm, int type, int key, MPI_Info info, MPI_Comm *made) {
  int inter = 0, color = MPI_UNDEFINED;
  MPI_Comm merged;
  int code = comm == MPI_COMM_NULL ? MPI_SUCCESS : vendor.Comm_test_inter(comm, &inter);
  if (code != MPI_SUCCESS) return code;
  if (!inter) return below.Comm_split_type(comm, type, key, info, made);

  code = vendor.Intercomm_merge(comm, 0, &merged);
  if (code != MPI_SUCCESS) return code;
  vendor.Comm_set_errhandler(merged, MPI_ERRORS_RETURN);
  code = find_color(merged, type, info, &color);
  vendor.Comm_free(&merged);
  if (code == MPI_SUCCESS) return vendor.Comm_split(comm, color, key, made);
  vendor.Comm_call_errhandler(comm, code);
  return code;
}

void split_intercommunicators(void) { AMEND(Comm_split_type, split_type); }

/* It refuses null arrays even on a side that has no neighbors. */
static const void *or_empty(const void *array, int (*count)(struct call *, MPI_Comm),
                            MPI_Comm comm) {
  static const max_align_t empty;
  if (LIKELY(array) || comm == MPI_COMM_NULL) return array;
  struct call call;
  call_begin(&call, ON_NOTHING(NULL), NO_REQUEST);
  return count(&call, comm) == 0 ? &empty : NULL;
}

#define SENT(array) or_empty(array, count_destinations, comm)
#define RECEIVED(array) or_empty(array, count_sources, comm)

#define DEFINE_NEIGHBORHOODS(allgatherv, alltoallv, alltoallw, parameters, arguments)              \
  static int allgatherv##_mended(const void *in, int in_count, MPI_Datatype in_type, void *out,    \
                                 const int counts[], const int places[], MPI_Datatype type,        \
                                 UNPACKED parameters) {                                            \
    return below.allgatherv(in, in_count, in_type, out, RECEIVED(counts), RECEIVED(places), type,  \
                            UNPACKED arguments);                                                   \
  }                                                                                                \
  static int alltoallv##_mended(const void *in, const int in_counts[], const int in_places[],      \
                                MPI_Datatype in_type, void *out, const int counts[],               \
                                const int places[], MPI_Datatype type, UNPACKED parameters) {      \
    return below.alltoallv(in, SENT(in_counts), SENT(in_places), in_type, out, RECEIVED(counts),   \
                           RECEIVED(places), type, UNPACKED arguments);                            \
  }                                                                                                \
  static int alltoallw##_mended(const void *in, const int in_counts[], const MPI_Aint in_places[], \
                                const MPI_Datatype in_types[], void *out, const int counts[],      \
                                const MPI_Aint places[], const MPI_Datatype types[],               \
                                UNPACKED parameters) {                                             \
    return below.alltoallw(in, SENT(in_counts), SENT(in_places), SENT(in_types), out,              \
                           RECEIVED(counts), RECEIVED(places), RECEIVED(types),                    \
                           UNPACKED arguments);                                                    \
  }

DEFINE_NEIGHBORHOODS(Neighbor_allgatherv, Neighbor_alltoallv, Neighbor_alltoallw, (MPI_Comm comm),
                     (comm))
DEFINE_NEIGHBORHOODS(Ineighbor_allgatherv, Ineighbor_alltoallv, Ineighbor_alltoallw,
                     (MPI_Comm comm, MPI_Request *request), (comm, request))
DEFINE_NEIGHBORHOODS(Neighbor_allgatherv_init, Neighbor_alltoallv_init, Neighbor_alltoallw_init,
                     (MPI_Comm comm, MPI_Info info, MPI_Request *request), (comm, info, request))

void accept_empty_neighborhoods(void) {
#define MEND(Name) AMEND(Name, Name##_mended)
  MEND(Neighbor_allgatherv), MEND(Ineighbor_allgatherv), MEND(Neighbor_allgatherv_init);
  MEND(Neighbor_alltoallv), MEND(Ineighbor_alltoallv), MEND(Neighbor_alltoallv_init);
  MEND(Neighbor_alltoallw), MEND(Ineighbor_alltoallw), MEND(Neighbor_alltoallw_init);
}
