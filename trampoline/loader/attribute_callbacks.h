/* MPI_COMM_DUP_FN and its kin, which the late-bound header has as real functions. */
#ifndef TRAMPOLINE_ATTRIBUTE_CALLBACKS_H
#define TRAMPOLINE_ATTRIBUTE_CALLBACKS_H

#include <mpitrampoline-wrapper.h>

/* The `callback_constant` of struct mpt_host. */
mpt_address callback_constant(mpt_address function);

#endif
