/* Array sections that MPI gets in place, with a datatype that skips their gaps. */
#include "sections.h"
#include "special_values.h"

#include <limits.h>

static void refuse(struct call *call) {
  fail(call, MPI_ERR_BUFFER,
       "this call cannot use an array section with these gaps. Pass a contiguous array");
}

void *contiguous_section(struct call *call, const struct CFI_cdesc_t *array) {
  struct layout layout;
  read_layout(&layout, array);
  if (layout.axis_count) refuse(call);
  return choice(layout.start);
}

/* The datatypes made for one buffer. */
struct datatypes {
  struct call *call;
  int count;
  MPI_Datatype handles[2 * (MAX_AXES + 1) + 2];
};

static void free_datatypes(void *contents) {
  struct datatypes *made = contents;
  while (made->count) PMPI_Type_free(&made->handles[--made->count]);
}

static struct datatypes *new_datatypes(struct call *call) {
  struct block *block = add_block(call, sizeof(struct datatypes));
  if (!block) return NULL;
  struct datatypes *made = (void *)block->contents;
  *made = (struct datatypes){.call = call};
  block->discard = free_datatypes;
  return made;
}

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

/* The section as a grid of items: axis 0 lies within a run. */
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
    const bool last = used == grid->axis_count - 1;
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

enum fit { FITS_AS_IT_IS, FITS_GRID, STRADDLES_GAPS };

static enum fit find_fit(struct call *call, const struct layout *layout, struct data data,
                         struct grid *grid) {
  /* C reports a bad count or datatype, unless the call ignores them. */
  if (layout->axis_count == 0 || data.count <= 0 || data.datatype == MPI_DATATYPE_NULL)
    return FITS_AS_IT_IS;
  MPI_Aint lower = 0, extent = 0, first = 0, span = 0, last = 0;
  if (!succeeded(call, PMPI_Type_get_extent(data.datatype, &lower, &extent)) ||
      !succeeded(call, PMPI_Type_get_true_extent(data.datatype, &first, &span)) || span == 0)
    return FITS_AS_IT_IS;
  if (__builtin_mul_overflow(data.count - 1, extent, &last) || first + (last < 0 ? last : 0) < 0 ||
      (last > 0 ? last : 0) > layout->size - first - span) {
    fail(call, MPI_ERR_COUNT, "the count and the datatype reach past the array section");
    return FITS_AS_IT_IS;
  }
  if (last >= 0 && last + first + span <= layout->run) return FITS_AS_IT_IS;
  if (first + span > extent || layout->run % extent) return STRADDLES_GAPS;
  *grid = (struct grid){.axis_count = 1, .axes = {{layout->run / extent, extent}}};
  for (int i = 0; i < layout->axis_count; i++) grid->axes[grid->axis_count++] = layout->axes[i];
  for (int i = 0; i < grid->axis_count; i++)
    if (grid->axes[i].count > INT_MAX) return STRADDLES_GAPS;
  return FITS_GRID;
}

/* The datatype is for `data.count` items. With a stride, that is also its extent. */
static void use_grid(struct call *call, const struct grid *grid, struct data *data,
                     MPI_Aint stride) {
  struct datatypes *made = new_datatypes(call);
  if (!made) return;
  data->datatype = first_items(made, grid, data->datatype, data->count);
  data->count = 1;
  if (stride)
    data->datatype =
        record(made, PMPI_Type_create_resized(data->datatype, 0, stride, next_handle(made)));
  if (!call->error) succeeded(call, PMPI_Type_commit(&data->datatype));
}

static bool describe(struct call *call, const struct CFI_cdesc_t *array, struct data *data) {
  struct layout layout;
  struct grid grid;
  read_layout(&layout, array);
  data->address = choice(layout.start);
  const enum fit fit = find_fit(call, &layout, *data, &grid);
  if (fit == FITS_GRID) use_grid(call, &grid, data, 0);
  return fit != STRADDLES_GAPS;
}

struct data describe_section(struct call *call, const struct CFI_cdesc_t *array, struct data data) {
  if (!describe(call, array, &data)) refuse(call);
  return data;
}

struct data describe_or_stage_section(struct call *call, const struct CFI_cdesc_t *array,
                                      struct data data, bool written) {
  if (!describe(call, array, &data))
    data.address = stage_section(call, array, written ? WRITTEN_LATER : READ_ONLY);
  return data;
}

/* The distance from one partition to the next, or 0 if the partitions differ in shape. */
static MPI_Aint partition_stride(const struct grid *grid, MPI_Count items) {
  const struct axis *axis = grid->axes;
  for (; axis < grid->axes + grid->axis_count - 1; axis++) {
    if (items % axis->count) return 0;
    items /= axis->count;
  }
  return items * axis->stride;
}

struct data describe_partitions(struct call *call, const struct CFI_cdesc_t *array, int partitions,
                                struct data data) {
  if (partitions <= 1) return describe_section(call, array, data);
  struct layout layout;
  struct grid grid;
  read_layout(&layout, array);
  data.address = choice(layout.start);
  struct data whole = data;
  if (__builtin_mul_overflow(data.count, partitions, &whole.count)) whole.count = INT64_MAX;
  const enum fit fit = find_fit(call, &layout, whole, &grid);
  const MPI_Aint stride = fit == FITS_GRID ? partition_stride(&grid, data.count) : 0;
  if (stride)
    use_grid(call, &grid, &data, stride);
  else if (fit != FITS_AS_IT_IS)
    refuse(call);
  return data;
}
