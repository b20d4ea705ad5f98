/* What the wrapper must finish when the world model ends. The program's callbacks on MPI_COMM_SELF
 * come first, since they may still send and receive. */
#ifndef WRAPPER_FINAL_STEPS_H
#define WRAPPER_FINAL_STEPS_H

#include "../vendor/own_errors.h"

#pragma GCC visibility push(hidden)

void take_final_steps_after_callbacks(void);

/* For a layer, while the stack is built. The last that was added is taken first. */
void add_final_step(void (*step)(void));

/* For an MPI_Finalize that does not reach the vendor. */
void take_final_steps(void);

#pragma GCC visibility pop

#endif
