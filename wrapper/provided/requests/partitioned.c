/* Partitioned communication as one message, which leaves when the last partition is ready. So the
 * two sides may be partitioned differently, and all partitions arrive together, as MPI allows.
 *
 * The receive cannot be posted until its channel is known, and only a call on its request finds
 * that out. The first message is therefore sent from a copy: the sender never waits for that call.
 */
#include "../datatypes/type_building.h"
#include "channels.h"

#include <sched.h>
#include <stdatomic.h>

static struct functions below;

struct transfer {
  struct comm_record *comm;
  void *buffer;
  MPI_Datatype whole;
  int partitions, peer, world_peer, tag;
  atomic_bool posted;

  struct ticket *ticket; /* of a receive; the rest is of a send */
  int channel;
  bool has_sent;
  atomic_int waiting;
  atomic_bool ready[];
};

static int send_copy(const struct transfer *transfer) {
  struct call call;
  call_begin(&call, ON_COMM("MPI_Pready", hidden_world), NEW_REQUEST);
  MPI_Count capacity = 0, size = 0;
  MPI_Request request = MPI_REQUEST_NULL;
  ATTEMPT(&call, mpi.Pack_size_c(1, transfer->whole, hidden_world, &capacity));
  void *copy = call_allocate(&call, capacity, 1);
  if (capacity > 0)
    ATTEMPT(&call,
            mpi.Pack_c(transfer->buffer, 1, transfer->whole, copy, capacity, &size, hidden_world));
  ATTEMPT(&call, mpi.Isend_c(copy, size, MPI_PACKED, transfer->world_peer, transfer->channel,
                             hidden_world, &request));
  return call_end_unattended(&call, call.error, &request);
}

/* An error is raised when the request completes. */
static void post_send(struct compound *compound) {
  struct transfer *transfer = compound->state;
  if (transfer->peer != MPI_PROC_NULL)
    compound->error = transfer->has_sent
                          ? mpi.Isend(transfer->buffer, 1, transfer->whole, transfer->world_peer,
                                      transfer->channel, hidden_world, compound->parts)
                          : send_copy(transfer);
  transfer->has_sent = true;
  transfer->posted = true;
}

static int start_send(struct compound *compound) {
  struct transfer *transfer = compound->state;
  transfer->posted = false;
  for (int i = 0; i < transfer->partitions; i++)
    atomic_store_explicit(&transfer->ready[i], false, memory_order_relaxed);
  transfer->waiting = transfer->partitions;
  if (transfer->partitions == 0) post_send(compound);
  return MPI_SUCCESS;
}

static bool is_send_posted(struct compound *compound) {
  const struct transfer *transfer = compound->state;
  if (transfer->posted) return true;
  if (transfer->peer != MPI_PROC_NULL) hear_announcements(); /* for the vendor's progress */
  sched_yield();
  return false;
}

static bool is_receive_posted(struct compound *compound) {
  struct transfer *transfer = compound->state;
  if (transfer->posted || transfer->peer == MPI_PROC_NULL) return true;
  const int channel = channel_of(transfer->ticket);
  if (!channel) return false;
  compound->error = mpi.Irecv(transfer->buffer, 1, transfer->whole, transfer->world_peer, channel,
                              hidden_world, compound->parts);
  transfer->posted = true;
  return true;
}

static int start_receive(struct compound *compound) {
  ((struct transfer *)compound->state)->posted = false;
  is_receive_posted(compound);
  return MPI_SUCCESS;
}

static void finish(struct compound *compound) {
  const struct transfer *transfer = compound->state;
  compound->status.MPI_SOURCE = transfer->peer;
  compound->status.MPI_TAG = transfer->peer == MPI_PROC_NULL ? MPI_ANY_TAG : transfer->tag;
  raise_on_comm(transfer->comm, compound->error);
}

static int refuse_cancel(struct compound *compound) {
  const struct transfer *transfer = compound->state;
  return raise_error(ON_COMM("MPI_Cancel", (MPI_Comm)transfer->comm->comm), ABI_ERR_REQUEST,
                     "a partitioned request cannot be cancelled");
}

static const struct compound_rules send_rules = {start_send, is_send_posted, finish, refuse_cancel},
                                   receive_rules = {start_receive, is_receive_posted, finish,
                                                    refuse_cancel};

static void check_arguments(struct call *call, int partitions, MPI_Count count, MPI_Datatype type,
                            int peer, int tag, MPI_Comm comm) {
  const int peers = count_peers(call, comm);
  if (partitions < 0) call_fail(call, ABI_ERR_ARG, "the number of partitions is negative");
  if (count < 0) call_fail(call, ABI_ERR_COUNT, "the count is negative");
  if (type == MPI_DATATYPE_NULL || is_datatype_marker(type))
    call_fail(call, ABI_ERR_TYPE, "the datatype is null, or this MPI library does not have it");
  if (peer != MPI_PROC_NULL && (peer < 0 || peer >= peers))
    call_fail(call, ABI_ERR_RANK, "the rank is a wildcard, or not in the communicator");
  if (tag < 0) call_fail(call, ABI_ERR_TAG, "the tag is a wildcard, or negative");
  if (!call->error && peer != MPI_PROC_NULL && !name_of_comm(comm))
    call_fail(call, ABI_ERR_UNSUPPORTED_OPERATION,
              "with this MPI library the communicator must lie within MPI_COMM_WORLD, and a job of "
              "several programs needs MPITRAMPOLINE_HIDDEN_COMM=1");
}

static int init_transfer(const char *function, const struct compound_rules *rules, void *buffer,
                         int partitions, MPI_Count count, MPI_Datatype type, int peer, int tag,
                         MPI_Comm comm, MPI_Request *request) {
  struct call call;
  call_begin(&call, ON_COMM(function, comm), PERSISTENT_REQUEST);
  if (!request) return raise_null_argument(call.site);
  check_arguments(&call, partitions, count, type, peer, tag, comm);
  const bool sends = rules == &send_rules;
  struct comm_record *record = hold_comm(&call, comm);
  MPI_Datatype *whole = call_add_datatype(&call);
  struct compound *compound = call_add_compound(
      &call, rules, 1,
      sizeof(struct transfer) + (sends ? (size_t)partitions * sizeof(atomic_bool) : 0));
  if (!compound) return call_end(&call, call.error, NULL);

  *whole = contiguous_type(&call, checked_product(&call, count, partitions), type);
  ATTEMPT(&call, mpi.Type_commit(whole));
  struct transfer *transfer = compound->state;
  *transfer = (struct transfer){
      record, buffer, *whole, partitions, peer, world_rank_of(&call, comm, peer), .tag = tag};
  if (peer != MPI_PROC_NULL) {
    WAKE(Finalize);
    if (sends)
      transfer->channel = open_sending_channel(&call, record->name, transfer->world_peer, tag);
    else
      transfer->ticket = open_receiving_channel(&call, record->name, transfer->world_peer, tag);
  }
  return call_end_compound(&call, compound, request);
}

/* Where ours cannot work, a vendor's own that a quirk has withdrawn is better than none. */
static bool falls_to_vendor(MPI_Comm comm) { return vendor.Psend_init && !name_of_comm(comm); }

static bool is_vendors(MPI_Request request) {
  bool active = false;
  return vendor.Psend_init && !find_compound(request, &send_rules, &active) &&
         !find_compound(request, &receive_rules, &active);
}

static int send_init(const void *buffer, int partitions, MPI_Count count, MPI_Datatype type,
                     int dest, int tag, MPI_Comm comm, MPI_Info info, MPI_Request *request) {
  if (falls_to_vendor(comm))
    return vendor.Psend_init(buffer, partitions, count, type, dest, tag, comm, info, request);
  return init_transfer("MPI_Psend_init", &send_rules, (void *)buffer, partitions, count, type, dest,
                       tag, comm, request);
}

static int receive_init(void *buffer, int partitions, MPI_Count count, MPI_Datatype type,
                        int source, int tag, MPI_Comm comm, MPI_Info info, MPI_Request *request) {
  if (falls_to_vendor(comm))
    return vendor.Precv_init(buffer, partitions, count, type, source, tag, comm, info, request);
  return init_transfer("MPI_Precv_init", &receive_rules, buffer, partitions, count, type, source,
                       tag, comm, request);
}

static int refuse_partition(const char *function, const struct transfer *transfer,
                            const char *reason) {
  return raise_error(ON_COMM(function, (MPI_Comm)transfer->comm->comm), ABI_ERR_ARG, reason);
}

/* `count` partitions: those of the list, or without one those from `first` on. */
static int mark_ready(const char *function, MPI_Request request, MPI_Count count, int first,
                      const int list[]) {
  bool active = false;
  struct compound *compound = find_compound(request, &send_rules, &active);
  if (!compound || !active)
    return raise_error(ON_NOTHING(function), ABI_ERR_REQUEST,
                       "the request is no partitioned send that has been started");
  struct transfer *transfer = compound->state;
  if (count < 0)
    return refuse_partition(function, transfer, "the number of partitions is negative");
  for (MPI_Count i = 0; i < count; i++) {
    const MPI_Count partition = list ? list[i] : first + i;
    if (partition < 0 || partition >= transfer->partitions)
      return refuse_partition(function, transfer, "the request has no such partition");
    if (atomic_exchange(&transfer->ready[partition], true))
      return refuse_partition(function, transfer, "the partition is ready already");
    if (--transfer->waiting == 0) post_send(compound);
  }
  return MPI_SUCCESS;
}

static int ready(int partition, MPI_Request request) {
  if (is_vendors(request)) return vendor.Pready(partition, request);
  return mark_ready("MPI_Pready", request, 1, partition, NULL);
}

static int ready_range(int low, int high, MPI_Request request) {
  if (is_vendors(request)) return vendor.Pready_range(low, high, request);
  return mark_ready("MPI_Pready_range", request, (MPI_Count)high - low + 1, low, NULL);
}

static int ready_list(int length, const int partitions[], MPI_Request request) {
  if (is_vendors(request)) return vendor.Pready_list(length, partitions, request);
  if (length > 0 && !partitions) return raise_null_argument(ON_NOTHING("MPI_Pready_list"));
  return mark_ready("MPI_Pready_list", request, length, 0, partitions);
}

static int arrived(MPI_Request request, int partition, int *flag) {
  if (is_vendors(request)) return vendor.Parrived(request, partition, flag);
  bool active = false;
  const struct compound *compound = find_compound(request, &receive_rules, &active);
  if (!compound && request != MPI_REQUEST_NULL)
    return raise_error(ON_NOTHING("MPI_Parrived"), ABI_ERR_REQUEST,
                       "the request is no partitioned receive");
  const struct transfer *transfer = compound ? compound->state : NULL;
  if (transfer && (partition < 0 || partition >= transfer->partitions))
    return refuse_partition("MPI_Parrived", transfer, "the request has no such partition");
  return mpi.Request_get_status(request, flag, MPI_STATUS_IGNORE);
}

/* Some networks print a warning about a message that was never received. */
static int finalize(void) {
  if (hidden_tag_limit && mpi_is_running()) hear_announcements();
  return below.Finalize();
}

void provide_partitioned(void) {
  if (mpi.Psend_init) return;
  REPLACE(Psend_init, send_init);
  REPLACE(Precv_init, receive_init);
  REPLACE(Pready, ready);
  REPLACE(Pready_range, ready_range);
  REPLACE(Pready_list, ready_list);
  REPLACE(Parrived, arrived);
  AMEND_ASLEEP(Finalize, finalize);
}
