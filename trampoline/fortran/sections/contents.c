#include "contents.h"

#include "shapes.h"

#include <stdlib.h>

static MPI_Count integer_at(struct integers array, MPI_Count i) {
  if (array.width == sizeof(int)) return ((const int *)array.values)[i];
  return ((const MPI_Count *)array.values)[i];
}

static MPI_Count count_at(const struct contents *contents, MPI_Count i) {
  return contents->counts.values ? integer_at(contents->counts, i) : contents->count;
}

struct contents share_of(struct call *call, MPI_Comm comm, struct contents whole, bool in_place) {
  int rank = 0;
  if (in_place || call->error || !succeeded(call, PMPI_Comm_rank(comm, &rank))) return whole;
  return (struct contents){.times = 1, .count = count_at(&whole, rank), .datatype = whole.datatype};
}

static struct contents packed(MPI_Count length, MPI_Count position, MPI_Count size) {
  const MPI_Count room = position >= 0 && size > position ? size - position : 0;
  return (struct contents){
      .times = 1, .count = length < room ? length : room, .datatype = MPI_BYTE, .offset = position};
}

struct contents packed_for_comm(struct call *call, MPI_Comm comm, struct contents items,
                                MPI_Count position, MPI_Count size) {
  MPI_Count length = 0;
  if (!call->error) succeeded(call, PMPI_Pack_size_c(items.count, items.datatype, comm, &length));
  return packed(length, position, size);
}

struct contents packed_for_datarep(struct call *call, const char *datarep, struct contents items,
                                   MPI_Count position, MPI_Count size) {
  MPI_Count length = 0;
  if (!call->error)
    succeeded(call, PMPI_Pack_external_size_c(datarep, items.count, items.datatype, &length));
  return packed(length, position, size);
}

void fail_past_section(struct call *call) {
  call_fail(call, COUNT_CLASS, "the count and the datatype reach past the array section");
}

struct search {
  struct call *call;
  struct ranges found;
};

static void add_range(struct search *search, struct range range) {
  struct ranges *found = &search->found;
  if (found->count == found->capacity) {
    struct range *more = reallocarray(found->items, 2 * found->capacity + 1, sizeof *more);
    if (!more) {
      fail_for_memory(search->call);
      return;
    }
    found->items = more;
    found->capacity = 2 * found->capacity + 1;
  }
  found->items[found->count++] = range;
}

/* Copying holes is quicker than stepping round them, up to this many bytes for each of data. */
enum { SPARSENESS = 8, SHORT_RANGE = 256 };

/* NOLINTNEXTLINE(misc-no-recursion): as deep as the datatype */
static void add_items(void *context, struct shape *shape, MPI_Aint offset, MPI_Count count) {
  struct search *search = context;
  if (search->call->error) return;
  const struct bounds bounds = bounds_of(shape, offset, count);
  const MPI_Aint length = bounds.high - bounds.low;
  const bool sparse = length > SHORT_RANGE && length / SPARSENESS / count > shape->size;
  if (sparse && count > 1) {
    for (MPI_Count i = 0; i < count; i++) add_items(search, shape, offset + i * shape->extent, 1);
  } else if (!sparse || !visit_parts(search->call, shape, offset, add_items, search)) {
    const bool solid = shape->size == shape->span && (count == 1 || shape->extent == shape->span);
    add_range(search, (struct range){bounds.low, length, !solid});
  }
}

static MPI_Aint product(MPI_Count a, MPI_Count b) {
  MPI_Aint result;
  return __builtin_mul_overflow(a, b, &result) ? INTPTR_MAX : result;
}

static void add_piece(struct search *search, struct shape *shape, MPI_Aint offset, MPI_Count count,
                      MPI_Aint size) {
  if (shape->size == 0) return;
  const struct bounds bounds = bounds_of(shape, offset, count);
  if (bounds.low < 0 || bounds.high > size) fail_past_section(search->call);
  add_items(search, shape, offset, count);
  const MPI_Aint padding = shape->extent - shape->span < size ? shape->extent - shape->span : size;
  if (padding > search->found.padding) search->found.padding = padding;
}

/* C reports a negative count or a null datatype, unless the call ignores it. */
struct ranges find_ranges(struct call *call, const struct contents *contents, MPI_Aint size) {
  struct search search = {.call = call};
  struct shape shape = {.datatype = MPI_DATATYPE_NULL};
  MPI_Aint next = contents->offset;
  for (MPI_Count i = 0; i < contents->times && !call->error; i++) {
    const MPI_Count count = count_at(contents, i);
    MPI_Datatype datatype = contents->datatypes ? contents->datatypes[i] : contents->datatype;
    if (count <= 0 || datatype == MPI_DATATYPE_NULL) continue;
    if (datatype != shape.datatype) {
      free_shape(&shape);
      if (!read_shape(call, &shape, datatype)) break;
    }
    if (contents->starts.values)
      next = product(integer_at(contents->starts, i), contents->datatypes ? 1 : shape.extent);
    add_piece(&search, &shape, next, count, size);
    if (__builtin_add_overflow(next, product(count, shape.extent), &next)) next = INTPTR_MAX;
  }
  free_shape(&shape);
  return search.found;
}
