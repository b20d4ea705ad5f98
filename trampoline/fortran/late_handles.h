/* A communicator that C may write at any time until a request completes, as in MPI_Comm_idup. */
#ifndef FORTRAN_LATE_HANDLES_H
#define FORTRAN_LATE_HANDLES_H

#include "call.h"

/* Gives the place for C to write to. `value` gets the integer when the request completes. */
MPI_Comm *late_comm(struct call *call, MPI_Fint *value);
/* If C has written it already, so is the program's variable, which may not outlive the request. */
void publish_late_comm(MPI_Comm *handle);

#endif
