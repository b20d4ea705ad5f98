/* A library of the program's, compiled with either header. */
#include "dummies.h"

#include <mpi.h>

uintptr_t module_world(void) { return (uintptr_t)MPI_COMM_WORLD; }
int module_finalize(void) { return MPI_Finalize(); }
