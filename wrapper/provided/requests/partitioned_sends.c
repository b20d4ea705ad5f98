/* Threads mark partitions without a lock. Whoever completes a piece sends it. */
#include "partition_transfers.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

enum { MOST_PIECES = 4096 };

struct piece {
  atomic_int unready;
  MPI_Request request;
};

struct sending {
  struct transfer transfer;
  struct tag_range *tags;
  struct map_entry claim; /* on the channel's tag, for the first round */
  int span;               /* partitions in a piece */
  int piece_count, pieces_done;
  struct piece *pieces;
  atomic_bool *ready, is_announced, is_posted;
  atomic_int unready, error;
};

static int partitions_in(const struct sending *sending, int piece) {
  return (int)smaller_count(sending->span,
                            sending->transfer.partitions - (MPI_Count)piece * sending->span);
}

static struct line_message message_of(const struct sending *sending, int piece) {
  const struct transfer *transfer = &sending->transfer;
  return (struct line_message){
      element_at(transfer->buffer, piece * transfer->count * sending->span, transfer->extent),
      partitions_in(sending, piece) * transfer->count, transfer->type, FOR_PARTITIONS,
      sending->tags->first + piece};
}

/* It is reported when the request completes. */
static void note_error(struct sending *sending, int code) {
  if (code != MPI_SUCCESS) sending->error = code;
}

static int send_preview(const struct sending *sending, struct line_message message) {
  const struct line line = sending->transfer.line;
  struct call call;
  call_begin(&call, ON_COMM("MPI_Pready", (MPI_Comm)line.record->comm), NEW_REQUEST);
  const MPI_Count size = message.count * sending->transfer.size;
  hold_tags(&call, sending->tags);
  void *copy = call_allocate(&call, size, 1);
  if (size > 0)
    ATTEMPT(&call, mpi.Pack_c(message.data, message.count, message.type, copy, size,
                              &(MPI_Count){0}, line.comm));
  message.data = copy, message.count = size, message.type = MPI_PACKED;
  MPI_Request request = MPI_REQUEST_NULL;
  ATTEMPT(&call, post_on_line(line, SENDS_WHEN_MATCHED, message, &request));
  return call_end_unattended(&call, call.error, &request);
}

/* A tag may serve another send once this one has ended, so its message must have been matched. */
static void send_piece(struct sending *sending, int piece) {
  const struct transfer *transfer = &sending->transfer;
  if (!transfer->is_first_round)
    note_error(sending, post_on_line(transfer->line, SENDS_WHEN_MATCHED, message_of(sending, piece),
                                     &sending->pieces[piece].request));
  else if (transfer->announcement.has_previews)
    note_error(sending, send_preview(sending, message_of(sending, piece)));
}

static void send_on_channel(struct sending *sending, const void *data, MPI_Count count,
                            MPI_Datatype type, MPI_Request *request) {
  const struct line_message message = {data, count, type, FOR_CHANNELS,
                                       sending->transfer.channel.tag};
  note_error(sending, post_on_line(sending->transfer.line, SENDS, message, request));
}

static void announce(struct sending *sending, bool all_are_ready) {
  static pthread_mutex_t lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
  struct transfer *transfer = &sending->transfer;
  if (sending->is_announced) return;
  pthread_mutex_lock(&lock);
  if (!sending->is_announced) {
    transfer->announcement.has_previews = !all_are_ready && sending->piece_count > 1;
    send_on_channel(sending, &transfer->announcement, sizeof transfer->announcement, MPI_BYTE,
                    &transfer->announcing);
  }
  sending->is_announced = true;
  pthread_mutex_unlock(&lock);
}

static void end_marking(struct sending *sending) {
  struct transfer *transfer = &sending->transfer;
  if (transfer->is_first_round && transfer->peer != MPI_PROC_NULL)
    send_on_channel(sending, transfer->buffer, transfer->partitions * transfer->count,
                    transfer->type, &transfer->whole);
  sending->is_posted = true;
}

int mark_ready(const char *function, struct compound *compound, MPI_Count count, int first,
               const int list[]) {
  struct sending *sending = compound->state;
  const struct transfer *transfer = &sending->transfer;
  if (count < 0)
    return refuse_partition(function, transfer, "the number of partitions is negative");
  for (MPI_Count i = 0; i < count; i++) {
    const MPI_Count partition = list ? list[i] : first + i;
    const bool exists = partition >= 0 && partition < transfer->partitions;
    if (exists && !atomic_exchange(&sending->ready[partition], true)) continue;
    while (i-- > 0) sending->ready[list ? list[i] : first + i] = false;
    return refuse_partition(function, transfer,
                            exists ? "the partition is ready already"
                                   : "the request has no such partition");
  }
  if (count == 0) return MPI_SUCCESS;
  if (transfer->peer != MPI_PROC_NULL) announce(sending, count == transfer->partitions);
  for (int i = 0; transfer->peer != MPI_PROC_NULL && i < count; i++) {
    const int piece = (list ? list[i] : first + i) / sending->span;
    if (--sending->pieces[piece].unready == 0) send_piece(sending, piece);
  }
  /* Without progress Open MPI queues the sends, and takes quadratic time over that queue. */
  if (transfer->peer != MPI_PROC_NULL) poll_line(transfer->line);
  if (atomic_fetch_sub(&sending->unready, (int)count) == (int)count) end_marking(sending);
  return MPI_SUCCESS;
}

static int start_send(struct compound *compound) {
  struct sending *sending = compound->state;
  const struct transfer *transfer = &sending->transfer;
  const bool has_peer = transfer->peer != MPI_PROC_NULL;
  if (transfer->is_first_round && has_peer &&
      !claim_key(&sending->claim,
                 mix_names(mix_names(BITS(transfer->line.comm), (uint64_t)transfer->line.rank),
                           (uint64_t)transfer->channel.tag)))
    return raise_error(ON_COMM("MPI_Start", (MPI_Comm)transfer->line.record->comm), ABI_ERR_OTHER,
                       "two partitioned sends need the same internal tag for their first round. "
                       "Complete the other first, or change the tag of one");
  for (int i = 0; i < transfer->partitions; i++)
    atomic_store_explicit(&sending->ready[i], false, memory_order_relaxed);
  for (int i = 0; i < sending->piece_count; i++)
    sending->pieces[i] = (struct piece){partitions_in(sending, i), MPI_REQUEST_NULL};
  sending->pieces_done = 0;
  sending->error = MPI_SUCCESS;
  sending->is_posted = false;
  sending->unready = transfer->partitions;
  if (transfer->partitions == 0 && has_peer) announce(sending, true);
  if (transfer->partitions == 0) end_marking(sending);
  return MPI_SUCCESS;
}

static bool has_sent(struct compound *compound) {
  struct sending *sending = compound->state;
  struct transfer *transfer = &sending->transfer;
  if (!sending->is_posted) {
    if (transfer->peer != MPI_PROC_NULL) poll_line(transfer->line);
    sched_yield();
    return false;
  }
  if (compound->error == MPI_SUCCESS) compound->error = sending->error;
  while (sending->pieces_done < sending->piece_count &&
         has_finished(compound, &sending->pieces[sending->pieces_done].request))
    sending->pieces_done++;
  if (sending->pieces_done < sending->piece_count ||
      !has_finished(compound, &transfer->announcing) || !has_finished(compound, &transfer->whole))
    return false;
  if (transfer->is_first_round) give_up_key(&sending->claim);
  return true;
}

const struct compound_rules send_rules = {start_send, has_sent, finish_transfer, refuse_to_cancel};

static void drop_claim(void *bytes) {
  if (*(struct map_entry **)bytes) give_up_key(*(struct map_entry **)bytes);
}

struct compound *add_send(struct call *call, const struct transfer *transfer) {
  static const struct block_hooks hooks = {.discard = drop_claim};
  const int partitions = transfer->partitions;
  const int wanted = partitions > 0 ? (int)smaller_count(partitions, MOST_PIECES) : 1;
  struct tag_range *tags = transfer->peer == MPI_PROC_NULL ? NULL : take_tags(call, wanted);
  const int span = partitions > 0 ? (partitions - 1) / (tags ? tags->count : 1) + 1 : 1;
  const int piece_count = partitions > 0 ? (partitions - 1) / span + 1 : 0;
  struct piece *pieces = call_allocate(call, piece_count, sizeof *pieces);
  atomic_bool *ready = call_allocate(call, partitions, sizeof *ready);
  struct compound *compound = call_add_compound(call, &send_rules, 0, sizeof(struct sending));
  struct map_entry **claim = call_add_block(call, sizeof *claim, &hooks);
  if (!claim || !compound) return NULL;
  struct sending *sending = compound->state;
  *sending = (struct sending){
      *transfer, tags, .span = span, .piece_count = piece_count, .pieces = pieces, .ready = ready};
  *claim = &sending->claim;
  sending->transfer.announcement =
      (struct announcement){.bytes = bytes_of(transfer),
                            .piece_bytes = span * transfer->count * transfer->size,
                            .pieces = piece_count,
                            .first_tag = tags ? tags->first : 0};
  return compound;
}
