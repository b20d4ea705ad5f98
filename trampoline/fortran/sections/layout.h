/* Where the bytes of a Fortran array lie: runs of adjacent bytes, repeated along some axes. An
 * offset counts bytes as MPI does, as if the elements were adjacent. */
#ifndef FORTRAN_LAYOUT_H
#define FORTRAN_LAYOUT_H

#include <stdbool.h>
#include <stddef.h>

enum { MAX_AXES = 15 };

struct axis {
  ptrdiff_t count, stride; /* the stride is in bytes, and may be negative */
};

struct layout {
  char *start;
  ptrdiff_t run, size; /* in bytes */
  int axis_count;      /* 0 if the array is contiguous; then `run` and `size` mean nothing */
  struct axis axes[MAX_AXES];
};

/* These two return false when the remaining dimensions do not matter. Programs pass arrays that
 * are not allocated where MPI ignores them, and their bounds are junk. */
static inline bool begin_layout(struct layout *layout, void *start, size_t element_size) {
  layout->start = start;
  layout->size = layout->run = (ptrdiff_t)element_size;
  layout->axis_count = 0;
  return start && element_size;
}

static inline bool add_axis(struct layout *layout, struct axis axis) {
  /* An array of assumed size, which is contiguous, has the extent -1. */
  if (axis.count <= 0) {
    layout->axis_count = 0;
    return false;
  }
  layout->size *= axis.count;
  if (axis.count == 1) return true;
  struct axis *last = layout->axis_count ? &layout->axes[layout->axis_count - 1] : NULL;
  if (!last && axis.stride == layout->run)
    layout->run *= axis.count;
  else if (last && axis.stride == last->stride * last->count)
    last->count *= axis.count;
  else
    layout->axes[layout->axis_count++] = axis;
  return true;
}

/* The rest is for a layout with gaps. */

char *section_address(const struct layout *layout, ptrdiff_t offset);

/* Each moves `length` bytes between `bytes` and the section, from `offset` on. */
void gather_bytes(const struct layout *layout, ptrdiff_t offset, ptrdiff_t length, char *bytes);
void scatter_bytes(const struct layout *layout, ptrdiff_t offset, ptrdiff_t length,
                   const char *bytes);
/* Only those that differ from `earlier`, which gets them too. */
void scatter_changes(const struct layout *layout, ptrdiff_t offset, ptrdiff_t length,
                     const char *bytes, char *earlier);

#endif
