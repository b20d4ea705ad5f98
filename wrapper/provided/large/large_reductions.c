/* Reductions past INT_MAX, as a series of smaller ones. A larger datatype would not do: the
 * predefined operators take predefined types only. */
#include "../requests/persistent.h"
#include "series.h"

/* One after another, small pieces bound the vendor's temporary buffers. Where all run at once, few
 * are better. */
enum { BLOCKING_PIECE_BYTES = COUNT_LIMIT / 128 + 1, STARTED_PIECE_BYTES = COUNT_LIMIT / 4 + 1 };

struct pieces {
  MPI_Count most; /* elements in one; the same in every process, as it follows from the size */
  MPI_Count count, size, extent;
};

static COLD struct pieces plan_pieces(struct series *series, MPI_Count count, MPI_Datatype type) {
  struct call *call = &series->call;
  struct pieces pieces = {1, 0, 0, 0};
  MPI_Count lb;
  if (count < 0) call_fail(call, ABI_ERR_COUNT, "a count is negative");
  if (type == MPI_DATATYPE_NULL) call_fail(call, ABI_ERR_TYPE, "the datatype is MPI_DATATYPE_NULL");
  ATTEMPT(call, mpi.Type_size_x(type, &pieces.size));
  ATTEMPT(call, mpi.Type_get_extent_x(type, &lb, &pieces.extent));
  const MPI_Count bytes = series->form == NO_REQUEST ? BLOCKING_PIECE_BYTES : STARTED_PIECE_BYTES;
  if (pieces.size < bytes) pieces.most = pieces.size ? bytes / pieces.size : INT_MAX;
  pieces.count = call->error ? 0 : (count - 1) / pieces.most + 1;
  return pieces;
}

static void *piece_at(const void *buffer, MPI_Count index, const struct pieces *pieces) {
  return buffer == MPI_IN_PLACE ? MPI_IN_PLACE : element_at(buffer, index, pieces->extent);
}

enum reduction { REDUCE, ALLREDUCE, SCAN, EXSCAN, REDUCE_LOCAL };

static inline __attribute__((always_inline)) void
reduce_piece(struct series *series, enum reduction reduction, const void *in, void *out, int count,
             MPI_Datatype type, MPI_Op op, int root) {
  switch (reduction) {
  case REDUCE: ADD_COLLECTIVE(series, Reduce, Ireduce, in, out, count, type, op, root); break;
  case ALLREDUCE: ADD_COLLECTIVE(series, Allreduce, Iallreduce, in, out, count, type, op); break;
  case SCAN: ADD_COLLECTIVE(series, Scan, Iscan, in, out, count, type, op); break;
  case EXSCAN: ADD_COLLECTIVE(series, Exscan, Iexscan, in, out, count, type, op); break;
  default: ATTEMPT(&series->call, mpi.Reduce_local(in, out, count, type, op));
  }
}

static COLD void reduce_in_pieces(struct series *series, enum reduction reduction, const void *in,
                                  void *out, MPI_Count count, MPI_Datatype type, MPI_Op op,
                                  int root) {
  /* Such a process takes no part, and its count and datatype may be junk. */
  const bool apart = reduction == REDUCE && root == MPI_PROC_NULL;
  if (apart && (series->form == NO_REQUEST || count < 0 || type == MPI_DATATYPE_NULL)) {
    reduce_piece(series, reduction, in, out, 0, type, op, root);
    return;
  }
  const struct pieces pieces = plan_pieces(series, count, type);
  if (series->form != NO_REQUEST) expect_requests(series, pieces.count, NULL, 0);
  for (MPI_Count done = 0; done < count && !series->call.error; done += pieces.most)
    reduce_piece(series, reduction, piece_at(in, done, &pieces), piece_at(out, done, &pieces),
                 (int)smaller_count(pieces.most, count - done), type, op, root);
}

static inline __attribute__((always_inline)) void reduce(struct series *series,
                                                         enum reduction reduction, const void *in,
                                                         void *out, MPI_Count count,
                                                         MPI_Datatype type, MPI_Op op, int root) {
  if (fits_int(count))
    reduce_piece(series, reduction, in, out, (int)count, type, op, root);
  else
    reduce_in_pieces(series, reduction, in, out, count, type, op, root);
}

#define OPERANDS const void *in, void *out, MPI_Count count, MPI_Datatype type, MPI_Op op
DEFINE_FORMS(Reduce, Ireduce, reduce, (OPERANDS, int root),
             (REDUCE, in, out, count, type, op, root))
DEFINE_FORMS(Allreduce, Iallreduce, reduce, (OPERANDS), (ALLREDUCE, in, out, count, type, op, 0))
DEFINE_FORMS(Scan, Iscan, reduce, (OPERANDS), (SCAN, in, out, count, type, op, 0))
DEFINE_FORMS(Exscan, Iexscan, reduce, (OPERANDS), (EXSCAN, in, out, count, type, op, 0))

static int reduce_local(OPERANDS) {
  if (fits_int(count)) return mpi.Reduce_local(in, out, (int)count, type, op);
  struct series series;
  begin_series(&series, "MPI_Reduce_local_c", NO_REQUEST, MPI_COMM_NULL, MPI_INFO_NULL, NULL);
  reduce_in_pieces(&series, REDUCE_LOCAL, in, out, count, type, op, 0);
  return end_series(&series);
}

/* In place, each window's result lands at the window's start. At the end they move together. */
struct scattered {
  void *buffer;
  MPI_Datatype type;
  MPI_Comm comm;
  struct pieces pieces;
  char *scratch;
  int received[]; /* from each window */
};

enum { MOVED_BYTES = 1 << 20 };

static MPI_Count moved_at_once(const struct pieces *pieces) {
  return MOVED_BYTES / (pieces->size ? pieces->size : 1) + 1;
}

static void close_gaps(void *bytes, const MPI_Status *status) {
  (void)status;
  const struct scattered *result = bytes;
  const struct pieces *pieces = &result->pieces;
  const MPI_Count step = moved_at_once(pieces);
  for (MPI_Count window = 0, to = 0; window < pieces->count; to += result->received[window++]) {
    const MPI_Count from = window * pieces->most;
    for (MPI_Count done = 0; from != to && done < result->received[window]; done += step) {
      const MPI_Count count = smaller_count(step, result->received[window] - done);
      MPI_Count packed = 0, unpacked = 0;
      mpi.Pack_c(piece_at(result->buffer, from + done, pieces), count, result->type,
                 result->scratch, step * pieces->size, &packed, result->comm);
      mpi.Unpack_c(result->scratch, packed, &unpacked, piece_at(result->buffer, to + done, pieces),
                   count, result->type, result->comm);
    }
  }
}

static struct scattered *expect_gaps(struct series *series, void *buffer, MPI_Datatype type,
                                     struct pieces pieces) {
  static const struct block_hooks hooks = {.deliver = close_gaps};
  struct call *call = &series->call;
  keep_datatype(call, type);
  char *scratch = call_allocate(call, moved_at_once(&pieces), (size_t)pieces.size);
  struct scattered *result =
      call_add_block(call, sizeof *result + (size_t)pieces.count * sizeof(int), &hooks);
  /* The program may free its communicator before the request completes. */
  if (result)
    *result = (struct scattered){buffer, type, mpi_is_running() ? MPI_COMM_SELF : series->comm,
                                 pieces, scratch};
  return result;
}

/* The shares of the processes: a list, or without one all alike. */
struct shares {
  const MPI_Count *list;
  MPI_Count each;
  int count;
};

static MPI_Count share_of(struct shares shares, int rank) {
  return shares.list ? shares.list[rank] : shares.each;
}

/* Reduces the whole vector one window at a time; each process gets what the window covers of its
 * share. The groups of an intercommunicator have the same total, and so the same windows. */
static COLD void scatter_in_pieces(struct series *series, const void *in, void *out,
                                   struct shares shares, MPI_Datatype type, MPI_Op op) {
  struct call *call = &series->call;
  MPI_Count total = 0, received = 0;
  for (int i = 0; i < shares.count && !call->error; i++)
    if (share_of(shares, i) < 0 || __builtin_add_overflow(total, share_of(shares, i), &total))
      call_fail(call, ABI_ERR_COUNT, "a count is negative, or their sum overflows");
  const struct pieces pieces = plan_pieces(series, total, type);
  if (series->form != NO_REQUEST) expect_requests(series, pieces.count, NULL, 0);
  struct scattered *gaps = in == MPI_IN_PLACE ? expect_gaps(series, out, type, pieces) : NULL;
  int rank = 0, *counts = NULL;
  ATTEMPT(call, mpi.Comm_rank(series->comm, &rank));

  for (MPI_Count window = 0; window < total; window += pieces.most) {
    if (!counts || series->form != NO_REQUEST)
      counts = call_allocate(call, shares.count, sizeof(int));
    if (call->error || !counts) return;
    MPI_Count start = -window; /* of each share, from the window's start */
    for (int i = 0; i < shares.count; start += share_of(shares, i++)) {
      const MPI_Count covered =
          smaller_count(start + share_of(shares, i), pieces.most) - (start > 0 ? start : 0);
      counts[i] = covered > 0 ? (int)covered : 0;
    }
    ADD_COLLECTIVE(series, Reduce_scatter, Ireduce_scatter, piece_at(in, window, &pieces),
                   piece_at(out, gaps ? window : received, &pieces), counts, type, op);
    if (gaps) gaps->received[window / pieces.most] = counts[rank];
    received += counts[rank];
  }
}

/* The vendors add up the shares in an int, so it is the total that must fit. */
static void reduce_scatter(struct series *series, const void *in, void *out, const MPI_Count list[],
                           MPI_Datatype type, MPI_Op op) {
  struct call *call = &series->call;
  if (!list) ATTEMPT(call, raise_null_argument(call->site));
  const struct shares shares = {list, 0, count_group(call, series->comm)};
  int total = 0, fitting = 0;
  while (fitting < shares.count && fits_int(share_of(shares, fitting)) &&
         !__builtin_add_overflow(total, share_of(shares, fitting), &total))
    fitting++;
  if (fitting < shares.count || !fits_int(total)) {
    scatter_in_pieces(series, in, out, shares, type, op);
    return;
  }
  const int *counts = narrow_array(call, list, shares.count);
  ADD_COLLECTIVE(series, Reduce_scatter, Ireduce_scatter, in, out, counts, type, op);
}

static void reduce_scatter_block(struct series *series, OPERANDS) {
  const struct shares shares = {NULL, count, count_group(&series->call, series->comm)};
  int total;
  if (__builtin_mul_overflow(count, shares.count, &total) || !fits_int(total))
    scatter_in_pieces(series, in, out, shares, type, op);
  else
    ADD_COLLECTIVE(series, Reduce_scatter_block, Ireduce_scatter_block, in, out, (int)count, type,
                   op);
}

DEFINE_FORMS(Reduce_scatter, Ireduce_scatter, reduce_scatter,
             (const void *in, void *out, const MPI_Count list[], MPI_Datatype type, MPI_Op op),
             (in, out, list, type, op))
DEFINE_FORMS(Reduce_scatter_block, Ireduce_scatter_block, reduce_scatter_block, (OPERANDS),
             (in, out, count, type, op))

void provide_large_reductions(void) {
  PROVIDE_FORMS(Reduce, Ireduce);
  PROVIDE_FORMS(Allreduce, Iallreduce);
  PROVIDE_FORMS(Scan, Iscan);
  PROVIDE_FORMS(Exscan, Iexscan);
  PROVIDE_FORMS(Reduce_scatter, Ireduce_scatter);
  PROVIDE_FORMS(Reduce_scatter_block, Ireduce_scatter_block);
  PROVIDE(Reduce_local_c, reduce_local);
}
