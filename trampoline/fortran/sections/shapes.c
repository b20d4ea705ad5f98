#include "shapes.h"

#include <stdlib.h>

/* The arguments that made a datatype. The numbers are its integers, addresses and large counts in
 * one row, which has the same order for both forms of every constructor but the subarray's. */
struct constructor {
  int combiner;
  bool large;
  MPI_Count *numbers;
  MPI_Count part_count;
  struct shape parts[];
};

struct envelope {
  MPI_Count integers, addresses, counts, datatypes;
  int combiner;
};

static int read_envelope(MPI_Datatype datatype, struct envelope *e) {
  *e = (struct envelope){.combiner = MPI_COMBINER_NAMED};
  return PMPI_Type_get_envelope_c(datatype, &e->integers, &e->addresses, &e->counts, &e->datatypes,
                                  &e->combiner);
}

bool read_shape(struct call *call, struct shape *shape, MPI_Datatype datatype) {
  *shape = (struct shape){.datatype = datatype};
  MPI_Aint lower_bound = 0;
  return !call->error && succeeded(call, PMPI_Type_size_x(datatype, &shape->size)) &&
         succeeded(call, PMPI_Type_get_extent(datatype, &lower_bound, &shape->extent)) &&
         succeeded(call, PMPI_Type_get_true_extent(datatype, &shape->first, &shape->span));
}

/* NOLINTNEXTLINE(misc-no-recursion): as deep as the datatype */
void free_shape(struct shape *shape) {
  struct constructor *made = shape->constructor;
  if (!made) return;
  for (struct shape *part = made->parts; part < made->parts + made->part_count; part++) {
    free_shape(part);
    struct envelope envelope;
    read_envelope(part->datatype, &envelope);
    if (envelope.datatypes) PMPI_Type_free(&part->datatype);
  }
  free(made->numbers);
  free(made);
}

struct bounds bounds_of(const struct shape *shape, MPI_Aint offset, MPI_Count count) {
  struct bounds bounds;
  MPI_Aint last;
  if (__builtin_mul_overflow(count - 1, shape->extent, &last) ||
      __builtin_add_overflow(offset, shape->first, &bounds.low) ||
      __builtin_add_overflow(bounds.low, shape->span, &bounds.high) ||
      (last < 0 ? __builtin_add_overflow(bounds.low, last, &bounds.low)
                : __builtin_add_overflow(bounds.high, last, &bounds.high)))
    return (struct bounds){0, INTPTR_MAX};
  return bounds;
}

static void read_arguments(struct call *call, MPI_Datatype datatype, struct envelope e,
                           struct constructor *made) {
  int *integers = calloc((size_t)e.integers + 1, sizeof *integers);
  MPI_Aint *addresses = calloc((size_t)e.addresses + 1, sizeof *addresses);
  MPI_Datatype *datatypes = calloc((size_t)e.datatypes, sizeof(MPI_Datatype));
  made->numbers = calloc((size_t)(e.integers + e.addresses + e.counts) + 1, sizeof(MPI_Count));
  if (!integers || !addresses || !datatypes || !made->numbers) {
    fail_for_memory(call);
  } else if (succeeded(call, PMPI_Type_get_contents_c(
                                 datatype, e.integers, e.addresses, e.counts, e.datatypes, integers,
                                 addresses, made->numbers + e.integers + e.addresses, datatypes))) {
    for (MPI_Count i = 0; i < e.integers; i++) made->numbers[i] = integers[i];
    for (MPI_Count i = 0; i < e.addresses; i++) made->numbers[e.integers + i] = addresses[i];
    for (MPI_Count i = 0; i < e.datatypes; i++) read_shape(call, &made->parts[i], datatypes[i]);
    made->part_count = e.datatypes;
  }
  free(integers);
  free(addresses);
  free(datatypes);
}

static struct constructor *read_constructor(struct call *call, MPI_Datatype datatype) {
  struct envelope e;
  if (!succeeded(call, read_envelope(datatype, &e))) return NULL;
  struct constructor *made = calloc(1, sizeof *made + (size_t)e.datatypes * sizeof *made->parts);
  if (!made) {
    fail_for_memory(call);
    return NULL;
  }
  made->combiner = e.combiner;
  made->large = e.counts > 0;
  if (e.datatypes) read_arguments(call, datatype, e, made);
  return made;
}

/* One row along the fastest dimension at a time. */
static void visit_subarray(struct constructor *made, MPI_Aint offset, part_visitor *visit,
                           void *context) {
  const MPI_Count rank = made->numbers[0], *sizes = made->numbers + (made->large ? 2 : 1);
  const MPI_Count *subsizes = sizes + rank, *starts = subsizes + rank;
  const bool reversed = (made->large ? made->numbers[1] : starts[rank]) == MPI_ORDER_C;
  const MPI_Count fastest = reversed ? rank - 1 : 0;
  MPI_Count rows = 1;
  for (MPI_Count d = 0; d < rank; d++) rows *= d == fastest ? 1 : subsizes[d];
  for (MPI_Count row = 0; row < rows; row++) {
    MPI_Count index = starts[fastest], step = sizes[fastest], rest = row;
    for (MPI_Count i = 1; i < rank; i++) {
      const MPI_Count d = reversed ? rank - 1 - i : i;
      index += (starts[d] + rest % subsizes[d]) * step;
      rest /= subsizes[d];
      step *= sizes[d];
    }
    visit(context, made->parts, offset + index * made->parts->extent, subsizes[fastest]);
  }
}

struct part_block {
  MPI_Count count, offset;
};

/* For the constructors whose first number counts blocks. The count is -1 for any other. */
static struct part_block block_of(const struct constructor *made, MPI_Count i) {
  const MPI_Count *n = made->numbers, extent = made->parts->extent;
  switch (made->combiner) {
  case MPI_COMBINER_VECTOR: return (struct part_block){n[1], i * n[2] * extent};
  case MPI_COMBINER_HVECTOR: return (struct part_block){n[1], i * n[2]};
  case MPI_COMBINER_INDEXED_BLOCK: return (struct part_block){n[1], n[2 + i] * extent};
  case MPI_COMBINER_HINDEXED_BLOCK: return (struct part_block){n[1], n[2 + i]};
  case MPI_COMBINER_INDEXED: return (struct part_block){n[1 + i], n[1 + n[0] + i] * extent};
  case MPI_COMBINER_HINDEXED:
  case MPI_COMBINER_STRUCT: return (struct part_block){n[1 + i], n[1 + n[0] + i]};
  default: return (struct part_block){-1, 0};
  }
}

bool visit_parts(struct call *call, struct shape *shape, MPI_Aint offset, part_visitor *visit,
                 void *context) {
  if (shape->size == 0) return true;
  if (!shape->constructor) shape->constructor = read_constructor(call, shape->datatype);
  struct constructor *made = shape->constructor;
  if (call->error || !made || made->part_count == 0) return false;
  switch (made->combiner) {
  case MPI_COMBINER_DUP:
  case MPI_COMBINER_RESIZED: visit(context, made->parts, offset, 1); return true;
  case MPI_COMBINER_CONTIGUOUS: visit(context, made->parts, offset, made->numbers[0]); return true;
  case MPI_COMBINER_SUBARRAY: visit_subarray(made, offset, visit, context); return true;
  default: break;
  }
  if (block_of(made, 0).count < 0) return false;
  for (MPI_Count i = 0; i < made->numbers[0]; i++) {
    const struct part_block block = block_of(made, i);
    struct shape *part = made->parts + (made->combiner == MPI_COMBINER_STRUCT ? i : 0);
    if (block.count && part->size) visit(context, part, offset + block.offset, block.count);
  }
  return true;
}
