/* How an interface's Fortran library sees requests end, also when the program ends them in C. */
#ifndef FOREIGN_FRONTS_H
#define FOREIGN_FRONTS_H

#include "exports.h"

#include <mpitrampoline-wrapper.h>

/* Where the exported function of that name jumps. The list is generated, and ends with nulls. */
extern const struct front {
  const char *function;
  mpt_address *address;
} fronts[];

/* As mpitrampoline_interpose. It passes over a name that is not listed. */
EXPORTED void mpitrampoline_interpose_foreign(const char *function, mpt_address front,
                                              mpt_address *behind);

#endif
