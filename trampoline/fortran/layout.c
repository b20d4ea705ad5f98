#include "layout.h"

#include <fortran-descriptor.h>

_Static_assert(CFI_MAX_RANK <= MAX_AXES, "a layout must hold every rank");

void read_layout(struct layout *layout, const CFI_cdesc_t *array) {
  layout->start = array->base_addr;
  layout->size = layout->run = (ptrdiff_t)array->elem_len;
  layout->axis_count = 0;
  /* Programs pass arrays that are not allocated where MPI ignores them. Their bounds are junk. */
  if (!layout->start) return;
  for (int i = 0; i < array->rank; i++) {
    const struct axis axis = {array->dim[i].extent, array->dim[i].sm};
    /* An array of assumed size, which is contiguous, has the extent -1. */
    if (axis.count <= 0 || layout->size == 0) {
      layout->axis_count = 0;
      return;
    }
    layout->size *= axis.count;
    if (axis.count == 1) continue;
    struct axis *last = layout->axis_count ? &layout->axes[layout->axis_count - 1] : NULL;
    if (!last && axis.stride == layout->run)
      layout->run *= axis.count;
    else if (last && axis.stride == last->stride * last->count)
      last->count *= axis.count;
    else
      layout->axes[layout->axis_count++] = axis;
  }
}

char *run_address(const struct layout *layout, ptrdiff_t number) {
  char *address = layout->start;
  const struct axis *axis = layout->axes;
  for (; axis < layout->axes + layout->axis_count - 1; axis++) {
    address += number % axis->count * axis->stride;
    number /= axis->count;
  }
  return address + number * axis->stride;
}
