/* Each of these keeps an argument as long as the call's memory, though the program frees it. */
#ifndef WRAPPER_KEPT_HANDLES_H
#define WRAPPER_KEPT_HANDLES_H

#include "communicators.h"

#pragma GCC visibility push(hidden)

const void *keep_array(struct call *call, const void *array, int length, size_t element_size);
MPI_Datatype keep_datatype(struct call *call, MPI_Datatype datatype);
const MPI_Datatype *keep_datatypes(struct call *call, const MPI_Datatype datatypes[], int length);
MPI_Op keep_op(struct call *call, MPI_Op op);

/* The layer that lets keep_op put off the freeing of an operator. */
void watch_operators(void);

#pragma GCC visibility pop

#endif
