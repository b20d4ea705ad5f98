/* Our mpiexec's part: its ranks run as under `mpitrampoline run`, unless they have no need. */
#ifndef TRAMPOLINE_RUN_LAUNCH_H
#define TRAMPOLINE_RUN_LAUNCH_H

#include <stdbool.h>

/* Looks at each argument of mpiexec that names a program, and sets LD_AUDIT. Stops with one message
 * if a program cannot run. Returns whether one is linked to another MPI, in which case the launcher
 * must be told to pass LD_AUDIT on. */
bool prepare_for_other_mpi(char *const *arguments);

#endif
