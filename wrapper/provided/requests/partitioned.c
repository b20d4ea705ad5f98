/* The functions of partitioned communication. partition_transfers.h has the method. */
#include "../../objects/kept_handles.h"
#include "../datatypes/type_building.h"
#include "partition_transfers.h"

static void check_arguments(struct call *call, const struct transfer *transfer, MPI_Comm comm) {
  const int peers = count_peers(call, comm), peer = transfer->peer;
  if (transfer->partitions < 0)
    call_fail(call, ABI_ERR_ARG, "the number of partitions is negative");
  if (transfer->count < 0) call_fail(call, ABI_ERR_COUNT, "the count is negative");
  if (transfer->type == MPI_DATATYPE_NULL || is_datatype_marker(transfer->type))
    call_fail(call, ABI_ERR_TYPE, "the datatype is null, or this MPI library does not have it");
  if (peer != MPI_PROC_NULL && (peer < 0 || peer >= peers))
    call_fail(call, ABI_ERR_RANK, "the rank is a wildcard, or not in the communicator");
  if (transfer->tag < 0) call_fail(call, ABI_ERR_TAG, "the tag is a wildcard, or negative");
  if (!call->error && peer != MPI_PROC_NULL && !has_lines(comm))
    call_fail(call, ABI_ERR_UNSUPPORTED_OPERATION, lack_of_lines);
}

static int init_transfer(const char *function, bool sends, struct transfer transfer, MPI_Comm comm,
                         MPI_Request *request) {
  struct call call;
  call_begin(&call, ON_COMM(function, comm), PERSISTENT_REQUEST);
  if (!request) return raise_null_argument(call.site);
  check_arguments(&call, &transfer, comm);
  transfer.line = line_to(&call, comm, transfer.peer);
  keep_datatype(&call, transfer.type);
  transfer.extent = extent_of(&call, transfer.type);
  ATTEMPT(&call, mpi.Type_size_c(transfer.type, &transfer.size));
  checked_product(&call, checked_product(&call, transfer.count, transfer.partitions),
                  transfer.size);
  transfer.is_first_round = true;
  transfer.announcing = transfer.whole = MPI_REQUEST_NULL;
  struct compound *compound =
      call.error ? NULL : (sends ? add_send : add_receive)(&call, &transfer);
  /* Last, for a refused call must not count among those that pair up. */
  if (compound && transfer.peer != MPI_PROC_NULL) {
    struct transfer *kept = compound->state;
    kept->channel = open_channel(&call, transfer.line, sends, transfer.tag);
    if (sends) kept->announcement.identity = kept->channel.identity;
  }
  return call_end_compound(&call, compound, request);
}

/* Where ours cannot work, a vendor's own that a quirk has withdrawn is better than none. */
static bool falls_to_vendor(MPI_Comm comm) { return vendor.Psend_init && !has_lines(comm); }

static bool is_vendors(MPI_Request request) {
  bool active = false;
  return vendor.Psend_init && !find_compound(request, &send_rules, &active) &&
         !find_compound(request, &receive_rules, &active);
}

#define DEFINE_INIT(name, Name, Buffer, sends)                                                     \
  static int name(Buffer buffer, int partitions, MPI_Count count, MPI_Datatype type, int peer,     \
                  int tag, MPI_Comm comm, MPI_Info info, MPI_Request *request) {                   \
    if (falls_to_vendor(comm))                                                                     \
      return vendor.Name(buffer, partitions, count, type, peer, tag, comm, info, request);         \
    const struct transfer transfer = {                                                             \
        .buffer = (void *)buffer, partitions, peer, tag, count, type};                             \
    return init_transfer("MPI_" #Name, sends, transfer, comm, request);                            \
  }
DEFINE_INIT(send_init, Psend_init, const void *, true)
DEFINE_INIT(receive_init, Precv_init, void *, false)

static int mark(const char *function, MPI_Request request, MPI_Count count, int first,
                const int list[]) {
  bool active = false;
  struct compound *compound = find_compound(request, &send_rules, &active);
  if (compound && active) return mark_ready(function, compound, count, first, list);
  return raise_error(ON_NOTHING(function), ABI_ERR_REQUEST,
                     "the request is no partitioned send that has been started");
}

static int ready(int partition, MPI_Request request) {
  if (is_vendors(request)) return vendor.Pready(partition, request);
  return mark("MPI_Pready", request, 1, partition, NULL);
}

static int ready_range(int low, int high, MPI_Request request) {
  if (is_vendors(request)) return vendor.Pready_range(low, high, request);
  return mark("MPI_Pready_range", request, (MPI_Count)high - low + 1, low, NULL);
}

static int ready_list(int length, const int partitions[], MPI_Request request) {
  if (is_vendors(request)) return vendor.Pready_list(length, partitions, request);
  if (length > 0 && !partitions) return raise_null_argument(ON_NOTHING("MPI_Pready_list"));
  return mark("MPI_Pready_list", request, length, 0, partitions);
}

static int arrived(MPI_Request request, int partition, int *flag) {
  if (request != MPI_REQUEST_NULL && is_vendors(request))
    return vendor.Parrived(request, partition, flag);
  if (!flag) return raise_null_argument(ON_NOTHING("MPI_Parrived"));
  bool active = false;
  struct compound *compound = find_compound(request, &receive_rules, &active);
  if (!compound && request != MPI_REQUEST_NULL)
    return raise_error(ON_NOTHING("MPI_Parrived"), ABI_ERR_REQUEST,
                       "the request is no partitioned receive");
  const struct transfer *transfer = compound ? compound->state : NULL;
  if (transfer && (partition < 0 || partition >= transfer->partitions))
    return refuse_partition("MPI_Parrived", transfer, "the request has no such partition");
  *flag = !active || inspect_compound(compound, has_arrived, partition);
  return MPI_SUCCESS;
}

void provide_partitioned(void) {
  if (mpi.Psend_init) return;
  REPLACE(Psend_init, send_init);
  REPLACE(Precv_init, receive_init);
  REPLACE(Pready, ready);
  REPLACE(Pready_range, ready_range);
  REPLACE(Pready_list, ready_list);
  REPLACE(Parrived, arrived);
}
