/* Blocking reductions past INT_MAX, as a series of smaller ones. A larger datatype would not do:
 * the predefined operators take predefined types only. */
#include "provided.h"

/* Bounds the vendor's temporary buffers too. */
enum { PIECE_BYTES = 1 << 24 };

struct pieces {
  MPI_Count most; /* elements in one; the same in every process, as it follows from the size */
  MPI_Count size, extent;
};

static struct pieces plan_pieces(struct call *call, MPI_Count count, MPI_Datatype type) {
  struct pieces pieces = {1, 0, 0};
  MPI_Count lb;
  if (count < 0) call_fail(call, ABI_ERR_COUNT, "a count is negative");
  if (type == MPI_DATATYPE_NULL) call_fail(call, ABI_ERR_TYPE, "the datatype is MPI_DATATYPE_NULL");
  ATTEMPT(call, mpi.Type_size_x(type, &pieces.size));
  ATTEMPT(call, mpi.Type_get_extent_x(type, &lb, &pieces.extent));
  if (pieces.size < PIECE_BYTES) pieces.most = pieces.size ? PIECE_BYTES / pieces.size : INT_MAX;
  return pieces;
}

static void *piece_at(const void *buffer, MPI_Count index, const struct pieces *pieces) {
  return buffer == MPI_IN_PLACE ? MPI_IN_PLACE : element_at(buffer, index, pieces->extent);
}

enum reduction { REDUCE, ALLREDUCE, SCAN, EXSCAN, REDUCE_LOCAL };

static inline int reduce_piece(enum reduction reduction, const void *in, void *out, int count,
                               MPI_Datatype type, MPI_Op op, int root, MPI_Comm comm) {
  switch (reduction) {
  case REDUCE: return mpi.Reduce(in, out, count, type, op, root, comm);
  case ALLREDUCE: return mpi.Allreduce(in, out, count, type, op, comm);
  case SCAN: return mpi.Scan(in, out, count, type, op, comm);
  case EXSCAN: return mpi.Exscan(in, out, count, type, op, comm);
  default: return mpi.Reduce_local(in, out, count, type, op);
  }
}

static COLD int reduce_in_pieces(const void *in, void *out, MPI_Count count, MPI_Datatype type,
                                 MPI_Op op, int root, MPI_Comm comm, enum reduction reduction) {
  static const char *const names[] = {"MPI_Reduce_c", "MPI_Allreduce_c", "MPI_Scan_c",
                                      "MPI_Exscan_c", "MPI_Reduce_local_c"};
  /* Such a process takes no part, and its count and datatype may be junk. */
  if (reduction == REDUCE && root == MPI_PROC_NULL)
    return mpi.Reduce(in, out, 0, type, op, root, comm);

  const char *name = names[reduction];
  struct call call;
  call_begin(&call, reduction == REDUCE_LOCAL ? ON_NOTHING(name) : ON_COMM(name, comm), NO_REQUEST);
  struct pieces pieces = plan_pieces(&call, count, type);
  for (MPI_Count done = 0; done < count && !call.error; done += pieces.most)
    call.error = reduce_piece(reduction, piece_at(in, done, &pieces), piece_at(out, done, &pieces),
                              (int)smaller_count(pieces.most, count - done), type, op, root, comm);
  return call.error;
}

static inline int reduce_any(enum reduction reduction, const void *in, void *out, MPI_Count count,
                             MPI_Datatype type, MPI_Op op, int root, MPI_Comm comm) {
  if (LIKELY(fits_int(count)))
    return reduce_piece(reduction, in, out, (int)count, type, op, root, comm);
  return reduce_in_pieces(in, out, count, type, op, root, comm, reduction);
}

static int reduce(const void *in, void *out, MPI_Count count, MPI_Datatype type, MPI_Op op,
                  int root, MPI_Comm comm) {
  return reduce_any(REDUCE, in, out, count, type, op, root, comm);
}

static int allreduce(const void *in, void *out, MPI_Count count, MPI_Datatype type, MPI_Op op,
                     MPI_Comm comm) {
  return reduce_any(ALLREDUCE, in, out, count, type, op, 0, comm);
}

static int scan(const void *in, void *out, MPI_Count count, MPI_Datatype type, MPI_Op op,
                MPI_Comm comm) {
  return reduce_any(SCAN, in, out, count, type, op, 0, comm);
}

static int exscan(const void *in, void *out, MPI_Count count, MPI_Datatype type, MPI_Op op,
                  MPI_Comm comm) {
  return reduce_any(EXSCAN, in, out, count, type, op, 0, comm);
}

static int reduce_local(const void *in, void *out, MPI_Count count, MPI_Datatype type, MPI_Op op) {
  return reduce_any(REDUCE_LOCAL, in, out, count, type, op, 0, MPI_COMM_NULL);
}

/* The two ranges may overlap. */
static void move_elements(struct call *call, const void *from, void *to, int count,
                          MPI_Datatype type, void *scratch, MPI_Count capacity, MPI_Comm comm) {
  MPI_Count packed = 0, unpacked = 0;
  ATTEMPT(call, mpi.Pack_c(from, count, type, scratch, capacity, &packed, comm));
  ATTEMPT(call, mpi.Unpack_c(scratch, packed, &unpacked, to, count, type, comm));
}

/* Reduces the whole vector one window at a time; each process gets what the window covers of its
 * share. The groups of an intercommunicator have the same total, and so the same windows. */
static COLD void scatter_in_pieces(struct call *call, const void *in, void *out,
                                   const MPI_Count shares[], int group_size, MPI_Datatype type,
                                   MPI_Op op, MPI_Comm comm) {
  MPI_Count total = 0, received = 0;
  for (int i = 0; i < group_size && !call->error; i++)
    if (shares[i] < 0 || __builtin_add_overflow(total, shares[i], &total))
      call_fail(call, ABI_ERR_COUNT, "a count is negative, or their sum overflows");
  struct pieces pieces = plan_pieces(call, total, type);
  int rank = 0;
  ATTEMPT(call, mpi.Comm_rank(comm, &rank));
  int *counts = call_allocate(call, group_size, sizeof *counts);
  MPI_Count capacity = in == MPI_IN_PLACE ? pieces.most * pieces.size : 0;
  void *scratch = call_allocate(call, capacity, 1);

  for (MPI_Count window = 0; window < total && !call->error; window += pieces.most) {
    MPI_Count start = -window; /* of each share, from the window's start */
    for (int i = 0; i < group_size; start += shares[i++]) {
      MPI_Count covered = smaller_count(start + shares[i], pieces.most) - (start > 0 ? start : 0);
      counts[i] = covered > 0 ? (int)covered : 0;
    }
    void *target = piece_at(out, received, &pieces);
    void *result = in == MPI_IN_PLACE ? piece_at(out, window, &pieces) : target;
    call->error = mpi.Reduce_scatter(piece_at(in, window, &pieces), result, counts, type, op, comm);
    if (result != target && counts[rank] > 0)
      move_elements(call, result, target, counts[rank], type, scratch, capacity, comm);
    received += counts[rank];
  }
}

/* The vendors add up the shares in an int, so it is the total that must fit. */
static int reduce_scatter(const void *in, void *out, const MPI_Count shares[], MPI_Datatype type,
                          MPI_Op op, MPI_Comm comm) {
  struct call call;
  call_begin(&call, ON_COMM("MPI_Reduce_scatter_c", comm), NO_REQUEST);
  if (!shares) return raise_null_argument(call.site);
  int group_size = count_group(&call, comm), total = 0;
  int *counts = call_allocate(&call, group_size, sizeof *counts);
  bool fits = true;
  for (int i = 0; i < group_size && counts && fits; i++) {
    fits = fits_int(shares[i]) && !__builtin_add_overflow(total, shares[i], &total);
    counts[i] = (int)shares[i];
  }
  if (fits)
    ATTEMPT(&call, mpi.Reduce_scatter(in, out, counts, type, op, comm));
  else
    scatter_in_pieces(&call, in, out, shares, group_size, type, op, comm);
  return call_end(&call, call.error, NULL);
}

static int reduce_scatter_block(const void *in, void *out, MPI_Count share, MPI_Datatype type,
                                MPI_Op op, MPI_Comm comm) {
  struct call call;
  call_begin(&call, ON_COMM("MPI_Reduce_scatter_block_c", comm), NO_REQUEST);
  int group_size = count_group(&call, comm), total;
  if (call.error) return call.error;
  if (!__builtin_mul_overflow(share, group_size, &total))
    return mpi.Reduce_scatter_block(in, out, (int)share, type, op, comm);
  MPI_Count *shares = call_allocate(&call, group_size, sizeof *shares);
  for (int i = 0; i < group_size && shares; i++) shares[i] = share;
  if (shares) scatter_in_pieces(&call, in, out, shares, group_size, type, op, comm);
  return call_end(&call, call.error, NULL);
}

void provide_large_reductions(void) {
  PROVIDE(Reduce_c, reduce);
  PROVIDE(Allreduce_c, allreduce);
  PROVIDE(Scan_c, scan);
  PROVIDE(Exscan_c, exscan);
  PROVIDE(Reduce_local_c, reduce_local);
  PROVIDE(Reduce_scatter_c, reduce_scatter);
  PROVIDE(Reduce_scatter_block_c, reduce_scatter_block);
}
