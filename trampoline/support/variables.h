/* The MPITRAMPOLINE_ variables. A set-user-ID program has none. */
#ifndef TRAMPOLINE_VARIABLES_H
#define TRAMPOLINE_VARIABLES_H

#include <stdbool.h>

/* Open MPI passes only variables with these prefixes to other hosts. The first kind reaches its
 * daemons there, and so spawned processes too, but it travels in double quotes through a shell. */
#define PREFIX_FOR_DAEMONS "OMPI_MCA_"
#define PREFIX_FOR_RANKS "OMPI_"

/* Whether a name, or NAME=VALUE, is one of those that every rank and spawned process must get. */
bool is_setting(const char *name);

/* Null if it is unset or empty. Unlike getenv, it sees what our mpiexec sent to another host. */
const char *variable_value(const char *name);
/* Whether it has a value other than "0". */
bool variable_is_on(const char *name);

#endif
