/* Converts requests, and keeps what a nonblocking call has allocated until its request is done. */
#ifndef FORTRAN_REQUESTS_H
#define FORTRAN_REQUESTS_H

#include "call.h"

enum request_use { INSPECT_REQUESTS, COMPLETE_REQUESTS, START_REQUESTS, RELEASE_REQUESTS };

struct requests {
  MPI_Request *handles;
  MPI_Fint *values;
  int count;
  enum request_use use;
  struct operation *operations;
  MPI_Request few[64];
};

/* One goes before the C function and the other after it, whatever its result. */
void open_requests(struct call *call, struct requests *requests, MPI_Fint *values, int count,
                   enum request_use use);
void close_requests(struct requests *requests);

int hand_over_blocks(struct call *call, MPI_Request request, bool persistent);

/* Gives the call's blocks to the request that it has made. Returns an error code. */
static inline int hand_over(struct call *call, MPI_Request request, bool persistent) {
  return call->blocks ? hand_over_blocks(call, request, persistent) : MPI_SUCCESS;
}

/* The output of MPI_Comm_idup, which C may write at any time until the request completes. */
MPI_Comm *late_comm(struct call *call, MPI_Fint *value);
/* If C has written it already, so is the program's variable, which may not outlive the request. */
void publish_late_comm(struct call *call);

#endif
