/* Large counts for a vendor that takes ints. What does not fit fails the call. */
#ifndef WRAPPER_NARROW_H
#define WRAPPER_NARROW_H

#include "../../vendor/own_errors.h"

#include <limits.h>

#pragma GCC visibility push(hidden)

/* The largest count that the vendor is given. A test lowers it, to take every way for larger ones
 * with little memory. */
#ifndef COUNT_LIMIT
#define COUNT_LIMIT INT_MAX
#endif

static inline bool fits_int(MPI_Count value) {
  return LIKELY(value >= -COUNT_LIMIT - 1 && value <= COUNT_LIMIT);
}

int narrow_int(struct call *call, MPI_Count value);
/* Of MPI_Count or MPI_Aint, which are alike. */
const int *narrow_array(struct call *call, const void *values, MPI_Count length);
/* For a count that does not fit: replaces the datatype by one for all the elements. */
COLD int narrow_elements(struct call *call, MPI_Count count, MPI_Datatype *datatype);

/* Generated: each large-count function that is still missing, from its int form. */
void provide_narrowed_forms(void);

#pragma GCC visibility pop

#endif
