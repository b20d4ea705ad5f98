/* The new communicator of MPI_Comm_idup, which MPI may write at any time until the request
 * completes. The program's variable may be gone by then if it had its value from the start. */
#ifndef RUNTIME_LATE_OUTPUTS_H
#define RUNTIME_LATE_OUTPUTS_H

#include "call.h"

#pragma GCC visibility push(hidden)

/* Converts the communicator, and stores it in the program's variable. */
typedef void comm_writer(void *output, MPI_Comm comm);

/* The place for MPI to write to, in the call's memory. Null for a null output, or after an error.
 */
MPI_Comm *late_comm(struct call *call, void *output, comm_writer *write);

/* After the call. If it has failed or MPI has written already, the program's variable is written
 * now and never again; else when the request completes. */
void publish_late_comm(MPI_Comm *place, int code);

#pragma GCC visibility pop

#endif
