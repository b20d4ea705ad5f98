#include "dummies.h"

#include <mpi.h>

int MPI_Finalize(void) { return PMPI_Finalize() == WRAPPER ? TOOL : 0; }
