/* Finds out whether every rank of the job runs through such a wrapper, with no call that a rank
 * which does not would have to make. It needs Hydra, the launcher of the MPICH family. */
#ifndef WRAPPER_ROLL_CALL_H
#define WRAPPER_ROLL_CALL_H

#include "../vendor/own_errors.h"

#pragma GCC visibility push(hidden)

/* Before the vendor's MPI_Init. */
void answer_roll_call(void);
/* Right after it. All ranks that have answered get the same result. */
bool all_ranks_have_answered(void);

#pragma GCC visibility pop

#endif
