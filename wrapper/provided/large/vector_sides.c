#include "vector_sides.h"

#include "../../objects/kept_handles.h"
#include "../../objects/lines.h"

#include <stdlib.h>

struct fitting {
  struct series *series;
  struct call *call;
  struct exchange *exchange;
  MPI_Count limit; /* of a block's bytes in the collective */
  int own_rank;
  struct line line; /* its record is null unless a block goes aside */
};

static MPI_Count count_of(const struct side *side, int i) {
  return side->counts ? side->counts[i] : side->count;
}

static bool is_too_large(const struct fitting *fitting, const struct side *side, int i) {
  MPI_Count bytes;
  return count_of(side, i) > 0 &&
         (__builtin_mul_overflow(count_of(side, i), side->element_size, &bytes) ||
          bytes > fitting->limit);
}

/* Returns whether a block is too large. The vendor refuses a bad datatype or a null array. */
static bool measure(struct fitting *fitting, struct side *side, bool sent) {
  struct call *call = fitting->call;
  const MPI_Comm comm = fitting->series->comm;
  side->length = side->peers == NOBODY      ? 0
                 : side->peers == THE_ROOT  ? 1
                 : side->peers == EVERYBODY ? count_peers(call, comm)
                 : sent                     ? count_destinations(call, comm)
                                            : count_sources(call, comm);
  if (side->length > 0 && side->type != MPI_DATATYPE_NULL && !is_datatype_marker(side->type))
    ATTEMPT(call, mpi.Type_size_x(side->type, &side->element_size));
  for (int i = 0; i < (side->counts ? side->length : 1); i++)
    if (is_too_large(fitting, side, i)) return true;
  return false;
}

static void *block_of(struct call *call, const struct side *side, int i) {
  MPI_Count lb = 0, extent = 0;
  if (!side->places) return side->buffer;
  ATTEMPT(call, mpi.Type_get_extent_x(side->type, &lb, &extent));
  return element_at(side->buffer, side->places[i], extent);
}

/* One block, packed before each start or unpacked at the end. */
struct packed_block {
  void *data, *packed;
  MPI_Count count, size;
  MPI_Datatype type;
  MPI_Comm comm;
};

static void pack_block(void *bytes) {
  const struct packed_block *block = bytes;
  mpi.Pack_c(block->data, block->count, block->type, block->packed, block->size, &(MPI_Count){0},
             block->comm);
}

static void unpack_block(void *bytes, const MPI_Status *status) {
  (void)status;
  const struct packed_block *block = bytes;
  mpi.Unpack_c(block->packed, block->size, &(MPI_Count){0}, block->data, block->count, block->type,
               block->comm);
}

static void add_packed_block(struct fitting *fitting, const struct side *side, int i, void *packed,
                             bool packs, bool unpacks) {
  static const struct block_hooks hooks[2][2] = {
      {{0}, {.deliver = unpack_block}},
      {{.refresh = pack_block}, {.refresh = pack_block, .deliver = unpack_block}}};
  void *data = block_of(fitting->call, side, i);
  struct packed_block *block = call_add_block(fitting->call, sizeof *block, &hooks[packs][unpacks]);
  if (!block) return;
  *block = (struct packed_block){data,
                                 packed,
                                 side->counts[i],
                                 side->counts[i] * side->element_size,
                                 side->type,
                                 mpi_is_running() ? MPI_COMM_SELF : fitting->series->comm};
  if (packs && fitting->series->form != PERSISTENT_REQUEST) pack_block(block);
}

/* The rank of each block's peer. */
static int *list_peers(struct fitting *fitting, const struct side *side, bool sent, int topology) {
  struct call *call = fitting->call;
  const MPI_Comm comm = fitting->series->comm;
  int *peers = call_allocate(call, side->length, sizeof(int));
  if (!peers) return NULL;
  for (int i = 0; i < side->length; i++)
    peers[i] = side->peers == THE_ROOT ? fitting->exchange->root : i;
  if (topology == MPI_CART) {
    for (int i = 0; i < side->length; i += 2)
      ATTEMPT(call, mpi.Cart_shift(comm, i / 2, 1, &peers[i], &peers[i + 1]));
  } else if (topology == MPI_GRAPH) {
    ATTEMPT(call, mpi.Graph_neighbors(comm, fitting->own_rank, side->length, peers));
  } else if (topology == MPI_DIST_GRAPH) {
    const int others = sent ? count_sources(call, comm) : count_destinations(call, comm);
    int *unused = call_allocate(call, others, sizeof(int));
    ATTEMPT(call, mpi.Dist_graph_neighbors(
                      comm, sent ? others : side->length, sent ? unused : peers, MPI_UNWEIGHTED,
                      sent ? side->length : others, sent ? peers : unused, MPI_UNWEIGHTED));
  }
  return peers;
}

/* The collectives of one communicator come in one order, so they share a tag. Persistent ones may
 * start in any order, so both ends number their blocks. */
static int tag_for(struct fitting *fitting, int peer, bool sent) {
  struct comm_record *comm = fitting->line.record;
  int number = 0;
  if (fitting->series->form == PERSISTENT_REQUEST) {
    const size_t peers = (size_t)count_peers(fitting->call, fitting->series->comm);
    if (!comm->transfer_counts && peers) comm->transfer_counts = calloc(2 * peers, sizeof(int));
    if (comm->transfer_counts)
      number = ++comm->transfer_counts[2 * peer + sent];
    else
      ATTEMPT(fitting->call, raise_no_memory(fitting->call->site));
  }
  return (int)((comm->name + (uint64_t)number) % (uint64_t)tags_per_use());
}

static void transfer_block(struct fitting *fitting, const struct side *side, int i, int peer,
                           bool sent) {
  struct series *series = fitting->series;
  struct call *call = fitting->call;
  void *data = block_of(call, side, i);
  MPI_Count count = count_of(side, i);
  MPI_Datatype type = side->type;
  if (sent && fitting->exchange->in_place == BLOCKS_ARE_EXCHANGED) {
    data = call_allocate(call, count, (size_t)side->element_size);
    add_packed_block(fitting, side, i, data, true, false);
    count *= side->element_size;
    type = MPI_PACKED;
  }
  const struct line line = line_beside(call, fitting->line, series->comm, peer);
  const struct line_message message = {data, count, type, FOR_LARGE_BLOCKS,
                                       tag_for(fitting, peer, sent)};
  const unsigned how =
      (sent ? SENDS : RECEIVES) | (series->form == PERSISTENT_REQUEST ? PERSISTS : 0);
  ATTEMPT(call, post_on_line(line, how, message, next_request(series)));
}

static void transfer_aside(struct fitting *fitting, const struct side *side, bool sent) {
  int topology = MPI_UNDEFINED;
  if (side->peers == NEIGHBORS)
    ATTEMPT(fitting->call, mpi.Topo_test(fitting->series->comm, &topology));
  const int *peers = list_peers(fitting, side, sent, topology);
  for (int step = 0; peers && step < side->length; step++) {
    /* What goes down a dimension comes from above, and both may be the same process. */
    const int i = topology == MPI_CART && !sent ? step ^ 1 : step;
    const bool stays = fitting->exchange->in_place && peers[i] == fitting->own_rank;
    if (is_too_large(fitting, side, i) && peers[i] != MPI_PROC_NULL && !stays)
      transfer_block(fitting, side, i, peers[i], sent);
  }
}

static void raise_transfer_error(struct compound *compound) {
  raise_from_line(*(struct line *)compound->state, compound->error);
}

static void transfer_large_blocks(struct fitting *fitting) {
  struct exchange *exchange = fitting->exchange;
  struct side sent = exchange->sent;
  if (exchange->in_place >= OWN_BLOCK_IS_SENT) sent = exchange->received;
  if (exchange->in_place == OWN_BLOCK_IS_SENT && sent.counts) {
    sent.buffer = block_of(fitting->call, &sent, fitting->own_rank);
    sent.count = sent.counts[fitting->own_rank];
    sent.counts = NULL, sent.places = NULL;
  }
  expect_requests(fitting->series, 1 + (MPI_Count)sent.length + exchange->received.length,
                  raise_transfer_error, sizeof(struct line));
  fitting->line = line_to(fitting->call, fitting->series->comm, MPI_PROC_NULL);
  if (!fitting->line.record) return;
  *(struct line *)fitting->series->compound->state = fitting->line;
  if (exchange->in_place == BLOCKS_ARE_EXCHANGED) keep_datatype(fitting->call, sent.type);
  transfer_aside(fitting, &sent, true); /* first, as it may have to be copied */
  transfer_aside(fitting, &exchange->received, false);
}

/* Displacements may be negative, which doubles their range. */
static MPI_Count first_place(MPI_Count span) { return span > COUNT_LIMIT ? -COUNT_LIMIT - 1 : 0; }

static void pack_side(struct fitting *fitting, struct side *side, bool sent) {
  struct call *call = fitting->call;
  MPI_Count total = 0;
  for (int i = 0; i < side->length; i++)
    total += narrow_int(call, side->int_counts[i] * side->element_size);
  keep_datatype(call, side->type);
  char *packed = call_allocate(call, total, 1);
  const MPI_Count first = first_place(total);
  const bool packs = sent || fitting->exchange->in_place >= OWN_BLOCK_IS_SENT;
  for (MPI_Count i = 0, offset = 0; packed && i < side->length; offset += side->int_counts[i++]) {
    if (side->int_counts[i] > 0)
      add_packed_block(fitting, side, (int)i, packed + offset, packs, !sent);
    side->int_counts[i] *= (int)side->element_size;
    side->int_places[i] = side->int_counts[i] ? narrow_int(call, first + offset) : 0;
  }
  side->buffer = element_at(packed, -first, 1);
  side->type = MPI_PACKED;
}

static COLD void move_base(struct fitting *fitting, struct side *side, bool sent) {
  MPI_Aint lowest = INTPTR_MAX, highest = INTPTR_MIN;
  for (int i = 0; i < side->length; i++) {
    if (side->int_counts[i] < 0 || !side->element_size) return; /* the vendor refuses it */
    if (side->int_counts[i] == 0) continue;
    if (side->places[i] < lowest) lowest = side->places[i];
    if (side->places[i] > highest) highest = side->places[i];
  }
  const uint64_t span = (uint64_t)highest - (uint64_t)lowest;
  if (span > 2 * (uint32_t)COUNT_LIMIT + 1) {
    pack_side(fitting, side, sent);
    return;
  }
  const MPI_Aint shift = lowest - first_place((MPI_Count)span);
  side->buffer =
      block_of(fitting->call,
               &(struct side){.buffer = side->buffer, .type = side->type, .places = &shift}, 0);
  for (int i = 0; i < side->length; i++)
    side->int_places[i] = side->int_counts[i] ? (int)(side->places[i] - shift) : 0;
}

static int count_in_collective(struct fitting *fitting, const struct side *side, int i) {
  const MPI_Count count = count_of(side, i);
  if (count > COUNT_LIMIT && side->element_size == 0) return 1;
  return fitting->line.record && is_too_large(fitting, side, i) ? 0
                                                                : narrow_int(fitting->call, count);
}

static void narrow_side(struct fitting *fitting, struct side *side, bool sent) {
  /* An ignored count becomes 1: with 0, Open MPI would skip its part in the collective. */
  side->int_count = side->length > 0        ? count_in_collective(fitting, side, 0)
                    : fits_int(side->count) ? (int)side->count
                                            : 1;
  if (side->peers == NOBODY || !side->counts) return;
  side->int_counts = call_allocate(fitting->call, 2 * (MPI_Count)side->length, sizeof(int));
  if (!side->int_counts) return;
  side->int_places = side->places ? side->int_counts + side->length : NULL;
  bool fits = true;
  for (int i = 0; i < side->length; i++) {
    const bool stays = fitting->exchange->in_place == OWN_BLOCK_STAYS && i == fitting->own_rank;
    side->int_counts[i] = stays ? 0 : count_in_collective(fitting, side, i);
    if (!side->places) continue;
    side->int_places[i] = fits_int(side->places[i]) ? (int)side->places[i] : 0;
    fits &= fits_int(side->places[i]) || side->int_counts[i] == 0;
  }
  if (!fits) move_base(fitting, side, sent);
}

void fit_sides(struct series *series, struct exchange *exchange) {
  struct call *call = &series->call;
  struct fitting fitting = {.series = series, .call = call, .exchange = exchange};
  const int size = count_group(call, series->comm), peers = count_peers(call, series->comm);
  ATTEMPT(call, mpi.Comm_rank(series->comm, &fitting.own_rank));
  if (call->error) return;
  /* So small that a block for each process, side by side, is in reach of int displacements. */
  const MPI_Count reach = exchange->gathers_all ? COUNT_LIMIT : 2 * (uint32_t)COUNT_LIMIT + 1;
  fitting.limit = smaller_count(COUNT_LIMIT, reach / (size > peers ? size : peers));
  const bool sends_large = measure(&fitting, &exchange->sent, true);
  if ((measure(&fitting, &exchange->received, false) || sends_large) && has_lines(series->comm))
    transfer_large_blocks(&fitting);
  narrow_side(&fitting, &exchange->sent, true);
  narrow_side(&fitting, &exchange->received, false);
}
