#include "section_datatypes.h"

#include <limits.h>
#include <stdlib.h>

/* The datatypes made on the way to one. */
struct datatypes {
  struct call *call;
  int count;
  MPI_Datatype handles[2 * (MAX_AXES + 1) + 1];
};

static MPI_Datatype *next_handle(struct datatypes *made) { return &made->handles[made->count]; }

/* Takes the result of a constructor that has written to next_handle. */
static MPI_Datatype record(struct datatypes *made, int code) {
  succeeded(made->call, code);
  return code == MPI_SUCCESS ? made->handles[made->count++] : MPI_BYTE;
}

static MPI_Datatype repeat(struct datatypes *made, MPI_Datatype item, ptrdiff_t count,
                           ptrdiff_t stride) {
  return record(made, PMPI_Type_create_hvector((int)count, 1, stride, item, next_handle(made)));
}

/* The section as a grid of items. */
struct grid {
  int axis_count;
  struct axis axes[MAX_AXES + 1];
};

/* The first `count` items: some whole steps along the last axis, then along the one before, ... */
static MPI_Datatype first_items(struct datatypes *made, const struct grid *grid, MPI_Datatype item,
                                MPI_Count count) {
  MPI_Datatype pieces[MAX_AXES + 1];
  ptrdiff_t steps[MAX_AXES + 1];
  int used = 0;
  for (; count > 0; used++) {
    const struct axis axis = grid->axes[used];
    const bool last = used >= grid->axis_count - 1;
    steps[used] = last ? count : count % axis.count;
    count = last ? 0 : count / axis.count;
    pieces[used] = item;
    if (count > 0) item = repeat(made, item, axis.count, axis.stride);
  }
  MPI_Datatype types[MAX_AXES + 1];
  MPI_Aint offsets[MAX_AXES + 1], offset = 0;
  int ones[MAX_AXES + 1], piece_count = 0;
  while (used-- > 0) {
    if (steps[used] == 0) continue;
    types[piece_count] = repeat(made, pieces[used], steps[used], grid->axes[used].stride);
    offsets[piece_count] = offset;
    ones[piece_count++] = 1;
    offset += steps[used] * grid->axes[used].stride;
  }
  if (piece_count == 1) return types[0];
  return record(made,
                PMPI_Type_create_struct(piece_count, ones, offsets, types, next_handle(made)));
}

enum { SHORT_VECTOR = 64 };

static bool make_grid(struct grid *grid, const struct layout *layout, const struct shape *item) {
  if (item->first < 0 || item->first + item->span > item->extent || layout->run % item->extent)
    return false;
  grid->axis_count = 0;
  if (layout->run > item->extent)
    grid->axes[grid->axis_count++] = (struct axis){layout->run / item->extent, item->extent};
  for (int i = 0; i < layout->axis_count; i++) grid->axes[grid->axis_count++] = layout->axes[i];
  /* MPICH 4 packs a large message in pieces, and is ten times as slow with a piece of a vector as
   * with whole ones. Only the last axis may be filled in part. */
  const struct axis only = grid->axes[0];
  if (grid->axis_count == 1 && only.count / 2 > SHORT_VECTOR) {
    grid->axes[0].count = SHORT_VECTOR;
    grid->axes[grid->axis_count++] =
        (struct axis){only.count / SHORT_VECTOR + 1, SHORT_VECTOR * only.stride};
  }
  for (int i = 0; i < grid->axis_count; i++)
    if (grid->axes[i].count > INT_MAX) return false;
  return true;
}

static MPI_Datatype committed(struct call *call, MPI_Datatype datatype) {
  if (succeeded(call, PMPI_Type_commit(&datatype))) return datatype;
  PMPI_Type_free(&datatype);
  return MPI_DATATYPE_NULL;
}

MPI_Datatype grid_datatype(struct call *call, const struct layout *layout, const struct shape *item,
                           MPI_Count count) {
  struct grid grid = {0};
  if (!make_grid(&grid, layout, item)) return MPI_DATATYPE_NULL;
  struct datatypes made = {.call = call};
  MPI_Datatype whole = first_items(&made, &grid, item->datatype, count);
  if (!call->error) made.count--; /* it was the last */
  while (made.count) PMPI_Type_free(&made.handles[--made.count]);
  return call->error ? MPI_DATATYPE_NULL : committed(call, whole);
}

/* The arguments of MPI_Type_create_struct. While the arrays are null, blocks are only counted. */
struct listing {
  struct call *call;
  const struct layout *layout;
  bool failed;
  MPI_Count count;
  int *lengths;
  MPI_Aint *offsets;
  MPI_Datatype *datatypes;
};

/* How many items from the one whose data begin at `low` lie in the same run. */
static MPI_Count items_in_run(const struct layout *layout, const struct shape *item, MPI_Aint low) {
  const MPI_Aint room = layout->run - low % layout->run - item->span;
  if (room < 0) return 0;
  const MPI_Aint more = item->extent > 0 ? room / item->extent : 0;
  return more < INT_MAX ? more + 1 : INT_MAX;
}

static void list_items(void *context, struct shape *item, MPI_Aint offset, MPI_Count count) {
  struct listing *list = context;
  for (MPI_Count step = 0; count > 0 && !list->failed;
       count -= step, offset += step * item->extent) {
    const MPI_Aint low = offset + item->first;
    step = items_in_run(list->layout, item, low);
    if (step == 0) {
      step = 1;
      if (!visit_parts(list->call, item, offset, list_items, list)) list->failed = true;
      continue;
    }
    if (step > count) step = count;
    if (list->lengths) {
      list->lengths[list->count] = (int)step;
      list->offsets[list->count] =
          section_address(list->layout, low) - list->layout->start - item->first;
      list->datatypes[list->count] = item->datatype;
    }
    list->count++;
  }
}

MPI_Datatype listed_datatype(struct call *call, const struct layout *layout, struct shape *item,
                             MPI_Count count) {
  struct listing list = {.call = call, .layout = layout};
  list_items(&list, item, 0, count);
  if (list.failed || list.count == 0 || list.count > INT_MAX) return MPI_DATATYPE_NULL;
  list.lengths = calloc((size_t)list.count, sizeof *list.lengths);
  list.offsets = calloc((size_t)list.count, sizeof *list.offsets);
  list.datatypes = calloc((size_t)list.count, sizeof(MPI_Datatype));
  MPI_Datatype whole = MPI_DATATYPE_NULL;
  if (list.lengths && list.offsets && list.datatypes) {
    list.count = 0;
    list_items(&list, item, 0, count);
    succeeded(call, PMPI_Type_create_struct((int)list.count, list.lengths, list.offsets,
                                            list.datatypes, &whole));
  } else {
    fail_for_memory(call);
  }
  free(list.lengths);
  free(list.offsets);
  free(list.datatypes);
  return call->error ? MPI_DATATYPE_NULL : committed(call, whole);
}
