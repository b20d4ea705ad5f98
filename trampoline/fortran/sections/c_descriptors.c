/* For the BIND(C) procedures, which gfortran's modules of an earlier release call, and those of
 * gfortran 11 and earlier. */
#include "descriptors.h"

#ifndef FORTRAN_PASSES_C_DESCRIPTORS
/* Its strides are in bytes, so it gets one more dimension, for the bytes of an element. */
const descriptor *from_c_descriptor(descriptor *own, const c_descriptor *array) {
  enum { INTEGER_TYPE = 1 };
  own->base_addr = array->base_addr;
  own->type = INTEGER_TYPE;
  own->elem_len = 1, own->span = 1;
  /* A stride of 0 is gfortran's for an array that an assignment from an intrinsic has allocated. */
  if (array->rank == 0 || array->dim[0].sm == 0) return own;
  own->dim[own->rank++] = (struct bounds_and_stride){1, 1, (ptrdiff_t)array->elem_len};
  for (int i = 0; i < array->rank; i++)
    own->dim[own->rank++] = (struct bounds_and_stride){array->dim[i].sm, 1, array->dim[i].extent};
  return own;
}
#endif
