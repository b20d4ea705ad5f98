/* Open MPI passes only variables that begin with OMPI_ to other hosts. So our mpiexec packs a copy
 * of the others under such names, and `mpitrampoline cover` unpacks it in each rank. */
#ifndef TRAMPOLINE_PARCEL_H
#define TRAMPOLINE_PARCEL_H

#include <stdbool.h>

/* Set where the launcher starts every process through `mpitrampoline cover`, spawned ones too. */
#define AGENT_VARIABLE "OMPI_MPITRAMPOLINE_INTERNAL_AGENT"

/* `is_given` says which the launcher sets by itself. */
void pack_environment(bool (*is_given)(const char *name, void *context), void *context);
void unpack_environment(void);
/* A null value removes it. Failure ends the process. */
void set_variable(const char *name, const char *value);

#endif
