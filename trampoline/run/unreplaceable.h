/* MPIs that no library can stand in for: one that is linked in, and one of unknown interface. Each
 * function returns null, or the cause and the cure for the caller to free. */
#ifndef TRAMPOLINE_UNREPLACEABLE_H
#define TRAMPOLINE_UNREPLACEABLE_H

#include "interfaces.h"

char *static_mpi_in(const struct dependency *program);
/* Only where the chosen wrapper's launcher would start each rank as a job of its own. */
char *static_mpi_of_other_family(const struct dependency *program);

/* For an object that links no known MPI library. It passes if its MPI is the chosen vendor. */
char *unreplaceable_mpi_in(const struct dependency *object, bool is_main_program);

#endif
