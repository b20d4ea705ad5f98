/* Which session a communicator is derived from, be the sessions ours or the vendor's. */
#ifndef WRAPPER_LINEAGE_H
#define WRAPPER_LINEAGE_H

#include "../vendor/own_errors.h"

#pragma GCC visibility push(hidden)

void follow_lineage(void);

/* The bits of the session's handle, or 0 for the world model. */
uintptr_t session_of(MPI_Comm comm);
int count_sessions(void);

#pragma GCC visibility pop

#endif
