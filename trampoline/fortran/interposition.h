/* Puts a function of this library between the trampoline's entry points and the wrapper. */
#ifndef FORTRAN_INTERPOSITION_H
#define FORTRAN_INTERPOSITION_H

#include "trampoline/loader/table.h"

/* MPI_Name and PMPI_Name lead to `front` from now on, which goes on through the pointer `below`. */
#define INTERPOSE(Name, front, below)                                                              \
  mpitrampoline_interpose("MPI_" #Name, (mpt_address)(front), (mpt_address *)&(below))

#endif
