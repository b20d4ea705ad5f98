/* The two forms in which mpi_f08 gets an array: C's descriptor in a BIND(C) procedure, and the
 * compiler's own in any other. Both tell at once if the array is a scalar or a plain vector. */
#ifndef FORTRAN_DESCRIPTORS_H
#define FORTRAN_DESCRIPTORS_H

#include "layout.h"

#include <stdbool.h>

#ifndef FOREIGN_INTERFACE
#include <fortran-descriptor.h>

typedef CFI_cdesc_t c_descriptor;

struct layout c_descriptor_layout(const c_descriptor *array);

static inline bool c_descriptor_may_have_gaps(const c_descriptor *array) {
  return array->rank && (array->rank > 1 || array->dim[0].sm != (ptrdiff_t)array->elem_len);
}
#endif

#ifdef FORTRAN_PASSES_C_DESCRIPTORS

typedef c_descriptor own_descriptor;
#define own_descriptor_layout c_descriptor_layout
#define own_descriptor_may_have_gaps c_descriptor_may_have_gaps

#else

/* gfortran's, since version 8. It is part of the binary interface of libgfortran.so.5. */
typedef struct {
  void *base_addr;
  ptrdiff_t offset;
  size_t elem_len;
  int version;
  signed char rank, type;
  short attribute;
  ptrdiff_t span; /* the unit of the strides, in bytes */
  struct {
    ptrdiff_t stride, lower_bound, upper_bound;
  } dim[];
} own_descriptor;

struct layout own_descriptor_layout(const own_descriptor *array);

static inline bool own_descriptor_may_have_gaps(const own_descriptor *array) {
  return array->rank &&
         (array->rank > 1 || array->dim[0].stride * array->span != (ptrdiff_t)array->elem_len);
}

#endif
#endif
