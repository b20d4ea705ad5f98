/* Subarrays and distributed arrays of more than INT_MAX elements. */
#include "type_building.h"

/* The indices taken from one dimension: `blocks` runs of `length`, the first at `start` and one
 * every `period`, and then the last `tail` indices. */
struct selection {
  MPI_Count size, start, length, blocks, period, tail;
};

static MPI_Datatype select_from(struct call *call, const struct selection *selection,
                                MPI_Count stride, MPI_Datatype slice) {
  MPI_Datatype block = repeated_type(call, selection->length, stride, slice);
  MPI_Datatype blocks = repeated_type(call, selection->blocks, selection->period * stride, block);
  MPI_Datatype tail = repeated_type(call, selection->tail, stride, slice);
  MPI_Datatype result = joined_type(call, blocks, selection->start * stride, tail,
                                    (selection->size - selection->tail) * stride);
  discard_type(block);
  discard_type(blocks);
  discard_type(tail);
  return result;
}

static MPI_Datatype array_type(struct call *call, int ndims, const struct selection selections[],
                               int order, MPI_Datatype element) {
  if (order != MPI_ORDER_C && order != MPI_ORDER_FORTRAN)
    call_fail(call, ABI_ERR_ARG, "the order is neither MPI_ORDER_C nor MPI_ORDER_FORTRAN");
  MPI_Datatype result = MPI_DATATYPE_NULL;
  MPI_Count stride = extent_of(call, element);
  for (int i = 0; i < ndims && !call->error; i++) {
    const struct selection *selection = &selections[order == MPI_ORDER_C ? ndims - 1 - i : i];
    MPI_Count span = checked_product(call, selection->size, stride);
    if (call->error) break;
    MPI_Datatype slice = result;
    result = select_from(call, selection, stride, i == 0 ? element : slice);
    discard_type(slice);
    stride = span;
  }
  return with_bounds(call, result, 0, stride);
}

MPI_Datatype subarray_type(struct call *call, int ndims, const MPI_Count sizes[],
                           const MPI_Count subsizes[], const MPI_Count starts[], int order,
                           MPI_Datatype element) {
  struct selection *selections = call_allocate(call, ndims, sizeof *selections);
  for (int i = 0; i < ndims && !call->error; i++) {
    if (sizes[i] < 1 || subsizes[i] < 0 || starts[i] < 0 || subsizes[i] > sizes[i] - starts[i])
      call_fail(call, ABI_ERR_ARG, "the subarray does not lie within the array");
    selections[i] = (struct selection){sizes[i], starts[i], subsizes[i], .blocks = 1};
  }
  return array_type(call, ndims, selections, order, element);
}

/* Every distribution is a cyclic one with some block length. 0 if the arguments are wrong. */
static MPI_Count block_length(MPI_Count size, int distribution, int argument, int processes) {
  MPI_Count even_share = (size - 1) / processes + 1;
  bool by_default = argument == MPI_DISTRIBUTE_DFLT_DARG;
  switch (distribution) {
  case MPI_DISTRIBUTE_NONE: return size;
  case MPI_DISTRIBUTE_BLOCK: return by_default ? even_share : argument >= even_share ? argument : 0;
  case MPI_DISTRIBUTE_CYCLIC: return by_default ? 1 : argument > 0 ? argument : 0;
  default: return 0;
  }
}

static struct selection deal_out(MPI_Count size, MPI_Count length, int processes, int coordinate) {
  MPI_Count whole_blocks = size / length, next_in_turn = whole_blocks % processes;
  struct selection selection = {.size = size};
  selection.blocks = whole_blocks / processes + (coordinate < next_in_turn);
  if (selection.blocks > 0) {
    selection.start = coordinate * length;
    selection.length = length;
  }
  if (selection.blocks > 1) selection.period = processes * length;
  if (coordinate == next_in_turn) selection.tail = size % length;
  return selection;
}

MPI_Datatype darray_type(struct call *call, int size, int rank, int ndims, const MPI_Count gsizes[],
                         const int distribs[], const int dargs[], const int psizes[], int order,
                         MPI_Datatype element) {
  if (rank < 0 || rank >= size) call_fail(call, ABI_ERR_RANK, "the rank is not in the grid");
  struct selection *selections = call_allocate(call, ndims, sizeof *selections);
  /* The grid of processes is in row-major order, whatever the array's order. */
  for (int i = ndims - 1; i >= 0 && !call->error; i--) {
    bool divides = gsizes[i] > 0 && psizes[i] > 0 && size % psizes[i] == 0;
    MPI_Count length = divides ? block_length(gsizes[i], distribs[i], dargs[i], psizes[i]) : 0;
    if (length == 0) {
      call_fail(call, ABI_ERR_ARG, "a dimension cannot be distributed over its processes that way");
      break;
    }
    selections[i] = deal_out(gsizes[i], length, psizes[i], rank % psizes[i]);
    rank /= psizes[i];
    size /= psizes[i];
  }
  if (size != 1) call_fail(call, ABI_ERR_ARG, "the grid does not have `size` processes");
  return array_type(call, ndims, selections, order, element);
}
