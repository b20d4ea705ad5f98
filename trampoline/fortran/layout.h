/* Where the bytes of a Fortran array lie: runs of adjacent bytes, repeated along some axes. */
#ifndef FORTRAN_LAYOUT_H
#define FORTRAN_LAYOUT_H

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

struct CFI_cdesc_t;

void read_layout(struct layout *layout, const struct CFI_cdesc_t *array);
/* The address of the run with this number, in array element order. */
char *run_address(const struct layout *layout, ptrdiff_t number);

#endif
