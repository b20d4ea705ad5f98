/* Turns Fortran's sentinels into C's. Any other address passes unchanged. */
#ifndef FORTRAN_SPECIAL_VALUES_H
#define FORTRAN_SPECIAL_VALUES_H

#include "sentinels.h"

static inline void *choice(void *buffer) {
  if (buffer == &mpitrampoline_bottom_) return MPI_BOTTOM;
  if (buffer == &mpitrampoline_in_place_) return MPI_IN_PLACE;
  return buffer == &mpitrampoline_buffer_automatic_ ? MPI_BUFFER_AUTOMATIC : buffer;
}

static inline void *detached_buffer(void *buffer) {
  return buffer == MPI_BUFFER_AUTOMATIC ? &mpitrampoline_buffer_automatic_ : buffer;
}

/* For one status or many: C ignores both by a null pointer, and programs mix the names up. */
static inline MPI_Status *status_to_c(void *status) {
  return status == mpitrampoline_status_ignore_ || status == mpitrampoline_statuses_ignore_ ||
                 status == &mpitrampoline_f08_status_ignore_ ||
                 status == &mpitrampoline_f08_statuses_ignore_
             ? MPI_STATUS_IGNORE
             : status;
}

static inline int *weights_to_c(int *weights) {
  if (weights == &mpitrampoline_unweighted_) return MPI_UNWEIGHTED;
  return weights == &mpitrampoline_weights_empty_ ? MPI_WEIGHTS_EMPTY : weights;
}

static inline int *errcodes_to_c(int *codes) {
  return codes == &mpitrampoline_errcodes_ignore_ ? MPI_ERRCODES_IGNORE : codes;
}

#endif
