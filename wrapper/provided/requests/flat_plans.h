/* A persistent collective as persistent sends and receives, straight between its members. Unlike
 * one with a communicator of its own, it uses up nothing, and its init call waits for no peer. */
#ifndef WRAPPER_FLAT_PLANS_H
#define WRAPPER_FLAT_PLANS_H

#include "../../objects/lines.h"
#include "../provided.h"

#pragma GCC visibility push(hidden)

struct data {
  const void *buffer;
  MPI_Count count;
  MPI_Datatype type;
};

/* It lives on the stack of the init call. After an error the functions do nothing. */
struct plan {
  struct call call;
  MPI_Comm comm;
  int rank, size;
  struct compound *compound;
  int parts_used;
};

/* Whether the collective is to be flat, which all members decide alike. `reduced` is what one
 * member gets from each other to reduce, and `is_sparse` is for neighborhoods. Without an error the
 * plan has room for a send to each peer and a receive from each. */
bool begin_plan(struct plan *plan, const char *function, MPI_Comm comm, struct data reduced,
                bool is_sparse);

void plan_receive(struct plan *plan, int peer, struct data data);
void plan_send(struct plan *plan, int peer, struct data data);
/* A copy that each start makes anew, for data that a receive will overwrite. */
struct data plan_snapshot(struct plan *plan, struct data data);
/* Receives from the first `members`, and combines that in the order of their ranks. */
void plan_reduction(struct plan *plan, int members, struct data result, MPI_Op op);

int end_plan(struct plan *plan, MPI_Request *request);

#pragma GCC visibility pop

#endif
