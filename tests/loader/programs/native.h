/* A library that was built for a native MPI. */
#ifndef NATIVE_H
#define NATIVE_H

#include <stdint.h>

/* Initializes MPI. True if it got the thread level that it asked for. */
int native_start(void);
int native_size_in_constructor(void);
/* The sum over the ranks of rank + 7. It leaves the communicator with MPI_ERRORS_RETURN. */
int native_sum(uintptr_t programs_comm);
/* In the Fortran library: the same sum, over MPI_COMM_WORLD. */
int native_world_sum(void);

#endif
