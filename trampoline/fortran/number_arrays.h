/* Arrays of numbers whose elements differ between the languages. */
#ifndef FORTRAN_NUMBER_ARRAYS_H
#define FORTRAN_NUMBER_ARRAYS_H

#include "fortran_call.h"

static inline MPI_Aint *widened(struct call *call, const MPI_Fint *values, int count) {
  MPI_Aint *wide = call_allocate(call, count, sizeof *wide);
  for (int i = 0; wide && i < count; i++) wide[i] = values[i];
  return wide;
}

/* C may say true with any number but 0, and Fortran only with 1. */
static inline void make_logicals(MPI_Fint *values, int count) {
  for (int i = 0; i < count; i++) values[i] = values[i] != 0;
}

#endif
