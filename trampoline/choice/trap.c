#include "trap.h"

#include "../support/text.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The values appear in the vendors' messages. The second is a descriptor that is never open. */
static const char for_open_mpi[] = "OMPI_MCA_pml=this_rank_has_escaped_mpitrampoline";
static const char for_mpich[] = "PMI_FD=999999";

void arm_trap(const char *family) {
  putenv(text_copy(strcmp(family, "mpich") == 0 ? for_open_mpi : for_mpich));
}

/* The variable is renamed in place, since the array may be the one that the kernel made. */
void disarm_trap(void) {
  for (char **variable = environ; variable && *variable; variable++)
    if (strcmp(*variable, for_open_mpi) == 0 || strcmp(*variable, for_mpich) == 0) **variable = '_';
}
