#include "descriptors.h"

#ifndef FOREIGN_INTERFACE
_Static_assert(CFI_MAX_RANK <= MAX_AXES, "a layout must hold every rank");

struct layout c_descriptor_layout(const c_descriptor *array) {
  struct layout layout;
  bool more = begin_layout(&layout, array->base_addr, array->elem_len);
  for (int i = 0; more && i < array->rank; i++)
    more = add_axis(&layout, (struct axis){array->dim[i].extent, array->dim[i].sm});
  return layout;
}
#endif

#ifndef FORTRAN_PASSES_C_DESCRIPTORS
struct layout own_descriptor_layout(const own_descriptor *array) {
  struct layout layout;
  bool more = begin_layout(&layout, array->base_addr, array->elem_len);
  for (int i = 0; more && i < array->rank; i++) {
    const ptrdiff_t count = array->dim[i].upper_bound - array->dim[i].lower_bound + 1;
    more = add_axis(&layout, (struct axis){count, array->dim[i].stride * array->span});
  }
  return layout;
}
#endif
