/* The part of arrivals.c that the generated procedures do not call. */
#ifndef FORTRAN_ARRIVALS_H
#define FORTRAN_ARRIVALS_H

#include "sections.h"

/* Gives the buffer an arrival, and the address of `length` bytes there. */
void receive_beside_section(struct call *call, const struct layout *layout, struct buffer *buffer,
                            MPI_Aint length);

#endif
