/* A persistent collective as the nonblocking one, begun anew at each start. The generator writes
 * each function with these helpers, which keep an argument as long as the call's memory. */
#ifndef WRAPPER_PERSISTENT_H
#define WRAPPER_PERSISTENT_H

#include "../../objects/communicators.h"
#include "../provided.h"

#pragma GCC visibility push(hidden)

/* The first member of the compound's state. */
struct private_comm {
  MPI_Comm comm;
  struct comm_record *original;
};

/* Processes may start their requests in different orders, so each has its own communicator. */
struct private_comm make_private_comm(struct call *call, MPI_Comm comm);
/* These raise its errors on the program's communicator. */
int persistent_started(struct compound *compound, int code);
void persistent_finished(struct compound *compound);
int persistent_cancelled(struct compound *compound);

const void *keep_array(struct call *call, const void *array, int length, size_t element_size);
MPI_Datatype keep_datatype(struct call *call, MPI_Datatype datatype);
const MPI_Datatype *keep_datatypes(struct call *call, const MPI_Datatype datatypes[], int length);
MPI_Op keep_op(struct call *call, MPI_Op op);

/* Lets keep_op put off the freeing of an operator. */
void watch_operators(void);

#pragma GCC visibility pop

#endif
