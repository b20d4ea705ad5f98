/* The arrays of mpi_f08. Every procedure works on the compiler's own descriptor, and the BIND(C)
 * ones make that from C's. docs/internals/fortran-bindings.md says which fields gfortran fills
 * rightly. */
#ifndef FORTRAN_DESCRIPTORS_H
#define FORTRAN_DESCRIPTORS_H

#include "../fortran_call.h"
#include "layout.h"

#ifndef FOREIGN_INTERFACE
#include <fortran-descriptor.h>

typedef CFI_cdesc_t c_descriptor;
#endif

#pragma GCC visibility push(hidden)

#ifdef FORTRAN_PASSES_C_DESCRIPTORS
typedef c_descriptor descriptor;
#define OWN_DESCRIPTOR(array) (array)

static inline bool may_have_gaps(const descriptor *array) {
  return array->rank && (array->rank > 1 || array->dim[0].sm != (ptrdiff_t)array->elem_len);
}

static inline bool may_be_temporary(const descriptor *array) { return (void)array, false; }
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
  struct bounds_and_stride {
    ptrdiff_t stride, lower_bound, upper_bound;
  } dim[MAX_AXES + 1]; /* only `rank` of them are there */
} descriptor;

/* The program of a foreign interface may be of any version. */
#ifndef GFORTRAN_VERSION
#define GFORTRAN_VERSION 0
#endif
/* Later versions pass junk for an array that an assignment from an intrinsic has allocated. */
enum { SPAN_IS_ALWAYS_SET = GFORTRAN_VERSION > 0 && GFORTRAN_VERSION <= 12 };

#ifndef FOREIGN_INTERFACE
const descriptor *from_c_descriptor(descriptor *own, const c_descriptor *array);
#define OWN_DESCRIPTOR(array) from_c_descriptor(&(descriptor){0}, array)
#endif

static inline bool may_have_gaps(const descriptor *array) {
  return array->rank && (array->rank > 1 || array->dim[0].stride != 1 ||
                         (SPAN_IS_ALWAYS_SET && array->span != (ptrdiff_t)array->elem_len));
}

/* Since version 12 a variable's bounds start at 1, unless its size is assumed. Those of a copy that
 * the compiler has made start at 0. */
static inline bool may_be_temporary(const descriptor *array) {
  return GFORTRAN_VERSION >= 12 && array->rank && array->dim[0].lower_bound == 0;
}
#endif

struct layout layout_of(const descriptor *array);

/* Whether the array is gone when the call returns. It is then contiguous. */
bool is_temporary(const descriptor *array);

/* A copy of such an array in the call's memory. Unless that can serve, the call fails. */
void *outlast_temporary(struct call *call, const descriptor *array, bool copy_serves);

#pragma GCC visibility pop

#endif
