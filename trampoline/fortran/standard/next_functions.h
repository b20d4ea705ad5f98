/* libmpifort_abi is our Fortran library on any libmpi_abi, with no trampoline. It stands before
 * that library's functions that end requests, since those may have to deliver an array section. */
#ifndef FORTRAN_NEXT_FUNCTIONS_H
#define FORTRAN_NEXT_FUNCTIONS_H

#include "trampoline/runtime/runtime.h"

#pragma GCC visibility push(hidden)

/* Generated. Where MPI_X and PMPI_X of this library jump. The list ends with nulls. */
extern const struct c_front {
  const char *function;
  mpt_address *address;
} c_fronts[];

#pragma GCC visibility pop

#endif
