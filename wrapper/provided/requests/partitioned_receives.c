/* Pieces arrive in the program's buffer if each is a whole number of its elements. Otherwise they
 * are staged, and unpacked by partition. So is the first round, since the program may change a
 * partition that a preview has brought. */
#include "partition_transfers.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

/* What is allocated after the init call. */
struct late_memory {
  MPI_Request *pieces;
  char *staging;
};

struct receiving {
  struct transfer transfer;
  struct late_memory *late;
  bool *delivered; /* for each partition */
  int pieces_done;
  bool is_heard, is_mistaken;
  MPI_Request previewing; /* a compound, which owns the next two and may outlive this one */
  MPI_Request *previews;
  char *previewed;
};

static struct site site_of(const struct transfer *transfer, const char *function) {
  return ON_COMM(function, (MPI_Comm)transfer->line.record->comm);
}

static void keep_error(struct compound *compound, int code) {
  if (compound->error == MPI_SUCCESS) compound->error = code;
}

static int post_pieces(const struct transfer *transfer, char *staging, MPI_Request requests[]) {
  const struct announcement *heard = &transfer->announcement;
  int code = MPI_SUCCESS;
  for (int i = 0; i < heard->pieces; i++) requests[i] = MPI_REQUEST_NULL;
  for (int i = 0; i < heard->pieces && code == MPI_SUCCESS; i++) {
    const MPI_Count offset = i * heard->piece_bytes;
    struct line_message message = {element_at(staging, offset, 1),
                                   smaller_count(heard->piece_bytes, heard->bytes - offset),
                                   MPI_PACKED, FOR_PARTITIONS, (int)heard->first_tag + i};
    if (!staging && message.count > 0) {
      message.data = element_at(transfer->buffer, offset / transfer->size, transfer->extent);
      message.count /= transfer->size;
      message.type = transfer->type;
    }
    code = post_on_line(transfer->line, RECEIVES, message, &requests[i]);
  }
  return code;
}

static int expect_previews(struct receiving *receiving) {
  static const struct compound_rules rules = {.start = leave_parts_running};
  const struct transfer *transfer = &receiving->transfer;
  struct call call;
  call_begin(&call, site_of(transfer, "MPI_Parrived"), NEW_REQUEST);
  char *staging = call_allocate(&call, transfer->announcement.bytes, 1);
  struct compound *all = call_add_compound(&call, &rules, (int)transfer->announcement.pieces, 0);
  if (all) call.error = post_pieces(transfer, staging, all->parts);
  const int code = call_end_compound(&call, all, &receiving->previewing);
  if (all && code == MPI_SUCCESS) receiving->previews = all->parts, receiving->previewed = staging;
  return code;
}

static int leave_previews(struct receiving *receiving) {
  if (!receiving->previews) return MPI_SUCCESS;
  receiving->previews = NULL;
  struct call call;
  call_begin(&call, site_of(&receiving->transfer, "MPI_Wait"), NEW_REQUEST);
  call_add_block(&call, 0, NULL);
  return call_end_unattended(&call, call.error, &receiving->previewing);
}

static int refuse_mistaken(const struct transfer *transfer, const char *function) {
  return raise_error(site_of(transfer, function), ABI_ERR_OTHER,
                     "two partitioned transfers have met on one internal tag; change the tag of "
                     "one");
}

static bool has_heard(struct compound *compound) {
  struct receiving *receiving = compound->state;
  struct transfer *transfer = &receiving->transfer;
  if (receiving->is_heard) return true;
  if (!has_finished(compound, &transfer->announcing)) return false;
  receiving->is_heard = true;
  receiving->is_mistaken = transfer->announcement.identity != transfer->channel.identity;
  if (receiving->is_mistaken)
    keep_error(compound, refuse_mistaken(transfer, "MPI_Wait"));
  else if (transfer->announcement.has_previews)
    keep_error(compound, expect_previews(receiving));
  return true;
}

/* The partitions from `first` to before `end`, as far as the sender has data for them. */
static void deliver(struct compound *compound, const char *staging, int first, int end) {
  const struct receiving *receiving = compound->state;
  const struct transfer *transfer = &receiving->transfer;
  memset(receiving->delivered + first, true, (size_t)(end - first));
  if (!staging || transfer->size == 0 || compound->error != MPI_SUCCESS) return;
  const MPI_Count skipped = first * transfer->count;
  const MPI_Count count =
      smaller_count(end * transfer->count, transfer->announcement.bytes / transfer->size) - skipped;
  if (count > 0)
    keep_error(compound, mpi.Unpack_c(staging + skipped * transfer->size, count * transfer->size,
                                      &(MPI_Count){0},
                                      element_at(transfer->buffer, skipped, transfer->extent),
                                      count, transfer->type, transfer->line.comm));
}

static bool have_pieces_come(struct compound *compound, MPI_Request requests[], int partition) {
  const struct transfer *transfer = compound->state;
  const struct announcement *heard = &transfer->announcement;
  const MPI_Count bytes = transfer->count * transfer->size;
  for (MPI_Count i = heard->piece_bytes ? partition * bytes / heard->piece_bytes : 0;
       i < heard->pieces && i * heard->piece_bytes < (partition + 1) * bytes; i++)
    if (!has_finished(compound, &requests[i])) return false;
  return true;
}

bool has_arrived(struct compound *compound, int partition) {
  struct receiving *receiving = compound->state;
  struct transfer *transfer = &receiving->transfer;
  if (receiving->delivered[partition] || transfer->peer == MPI_PROC_NULL) return true;
  const char *staging = receiving->late->staging;
  if (!transfer->is_first_round) {
    if (!have_pieces_come(compound, receiving->late->pieces, partition)) return false;
  } else if (!has_heard(compound)) {
    return false;
  } else if (!has_finished(compound, &transfer->whole)) {
    /* Without staging there is one partition, and the whole is on its way to it. */
    if (!staging || !receiving->previews ||
        !have_pieces_come(compound, receiving->previews, partition))
      return false;
    staging = receiving->previewed;
  }
  deliver(compound, staging, partition, partition + 1);
  return true;
}

static int start_first_round(struct receiving *receiving) {
  static pthread_mutex_t in_pairs = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
  struct transfer *transfer = &receiving->transfer;
  const int tag = transfer->channel.tag;
  struct line_message whole = {transfer->buffer, transfer->partitions * transfer->count,
                               transfer->type, FOR_CHANNELS, tag};
  if (transfer->partitions > 1 && bytes_of(transfer) > 0) {
    if (!receiving->late->staging) receiving->late->staging = malloc((size_t)bytes_of(transfer));
    if (!receiving->late->staging) return raise_no_memory(site_of(transfer, "MPI_Start"));
    whole = (struct line_message){receiving->late->staging, bytes_of(transfer), MPI_PACKED,
                                  FOR_CHANNELS, tag};
  }
  const struct line_message announcement = {&transfer->announcement, sizeof transfer->announcement,
                                            MPI_BYTE, FOR_CHANNELS, tag};
  pthread_mutex_lock(&in_pairs);
  int code = post_on_line(transfer->line, RECEIVES, announcement, &transfer->announcing);
  if (code == MPI_SUCCESS) code = post_on_line(transfer->line, RECEIVES, whole, &transfer->whole);
  pthread_mutex_unlock(&in_pairs);
  return code;
}

static int start_later_round(struct receiving *receiving) {
  const struct transfer *transfer = &receiving->transfer;
  const struct announcement *heard = &transfer->announcement;
  struct late_memory *late = receiving->late;
  if (receiving->is_mistaken) return refuse_mistaken(transfer, "MPI_Start");
  if (heard->bytes > bytes_of(transfer))
    return raise_error(site_of(transfer, "MPI_Start"), ABI_ERR_TRUNCATE,
                       "the partitioned send is longer than this receive");
  const bool is_staged = heard->bytes > 0 && (heard->piece_bytes % transfer->size != 0 ||
                                              heard->bytes % transfer->size != 0);
  if (!late->pieces) late->pieces = calloc((size_t)heard->pieces + 1, sizeof(MPI_Request));
  if (is_staged && !late->staging) late->staging = malloc((size_t)heard->bytes);
  if (!late->pieces || (is_staged && !late->staging))
    return raise_no_memory(site_of(transfer, "MPI_Start"));
  receiving->pieces_done = 0;
  return post_pieces(transfer, late->staging, late->pieces);
}

static int start_receive(struct compound *compound) {
  struct receiving *receiving = compound->state;
  if (receiving->transfer.peer == MPI_PROC_NULL) return MPI_SUCCESS;
  memset(receiving->delivered, false, (size_t)receiving->transfer.partitions);
  return receiving->transfer.is_first_round ? start_first_round(receiving)
                                            : start_later_round(receiving);
}

static bool has_received(struct compound *compound) {
  struct receiving *receiving = compound->state;
  struct transfer *transfer = &receiving->transfer;
  if (transfer->peer == MPI_PROC_NULL) return true;
  if (transfer->is_first_round)
    return has_heard(compound) && has_finished(compound, &transfer->whole);
  while (receiving->pieces_done < transfer->announcement.pieces &&
         has_finished(compound, &receiving->late->pieces[receiving->pieces_done]))
    receiving->pieces_done++;
  return receiving->pieces_done == transfer->announcement.pieces;
}

static void finish_receive(struct compound *compound) {
  struct receiving *receiving = compound->state;
  const int partitions = receiving->late->staging ? receiving->transfer.partitions : 0;
  for (int first = 0, end = 0; first < partitions; first = ++end) {
    while (end < partitions && !receiving->delivered[end]) end++;
    deliver(compound, receiving->late->staging, first, end);
  }
  if (receiving->transfer.is_first_round) {
    keep_error(compound, leave_previews(receiving));
    free(receiving->late->staging);
    receiving->late->staging = NULL;
  }
  finish_transfer(compound);
}

const struct compound_rules receive_rules = {start_receive, has_received, finish_receive,
                                             refuse_to_cancel};

static void free_late_memory(void *bytes) {
  free(((struct late_memory *)bytes)->pieces);
  free(((struct late_memory *)bytes)->staging);
}

struct compound *add_receive(struct call *call, const struct transfer *transfer) {
  static const struct block_hooks hooks = {.discard = free_late_memory};
  struct late_memory *late = call_add_block(call, sizeof *late, &hooks);
  if (late) *late = (struct late_memory){NULL, NULL};
  bool *delivered = call_allocate(call, transfer->partitions, sizeof *delivered);
  struct compound *compound = call_add_compound(call, &receive_rules, 0, sizeof(struct receiving));
  if (compound)
    *(struct receiving *)compound->state =
        (struct receiving){*transfer, late, delivered, .previewing = MPI_REQUEST_NULL};
  return compound;
}
