/* A copy of MPI_COMM_WORLD that the program never sees, and a name for each of its communicators,
 * which tells their messages apart there. MPI_Init makes it only if every rank is known to do so.
 */
#ifndef WRAPPER_HIDDEN_WORLD_H
#define WRAPPER_HIDDEN_WORLD_H

#include "communicators.h"

#pragma GCC visibility push(hidden)

/* Unless the user says that all ranks are ours, the launcher is asked. */
void prepare_hidden_world(bool all_ranks_are_ours);

/* Its errors are returned. It exists wherever a communicator has a name. */
extern MPI_Comm hidden_world;
extern bool has_hidden_world;
/* Half of MPI_TAG_UB. The tags above it are for group_constructors.c. */
extern int hidden_tag_count;

/* The rank in MPI_COMM_WORLD of a peer, which on an intercommunicator is in the remote group. */
int world_rank_of(struct call *call, MPI_Comm comm, int peer);

#pragma GCC visibility pop

#endif
