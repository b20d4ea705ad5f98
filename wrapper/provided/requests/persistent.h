/* A persistent collective as the nonblocking one, begun anew at each start. The generator writes
 * each function with these helpers. */
#ifndef WRAPPER_PERSISTENT_H
#define WRAPPER_PERSISTENT_H

#include "../../objects/kept_handles.h"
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

/* How many of them exist. */
extern _Atomic int private_comm_count;

#pragma GCC visibility pop

#endif
