/* The subcommands of mpitrampoline. Each gets the arguments after its name, ended by a null, and
 * returns the exit status. */
#ifndef TRAMPOLINE_SUBCOMMANDS_H
#define TRAMPOLINE_SUBCOMMANDS_H

#include "../shared/exit_statuses.h"

int command_check(char **arguments);
int command_cover(char **arguments); /* what our mpiexec starts each rank with */
int command_default(char **arguments);
int command_info(char **arguments);
int command_list(char **arguments);
int command_mounts(char **arguments);
int command_run(char **arguments);

_Noreturn void refuse_argument(const char *argument);

#endif
