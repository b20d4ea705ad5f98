/* Info objects before MPI_Init and after MPI_Finalize, for a library that has none then. */
#ifndef WRAPPER_INFOS_H
#define WRAPPER_INFOS_H

#include "../vendor/own_errors.h"

#pragma GCC visibility push(hidden)

void own_infos(void);

/* An odd value is no object's address, and one this small is no handle of MPICH's. */
enum { FIRST_OWN_INFO = 4097, OWN_INFO_LIMIT = 1 << 24 };

static inline bool is_own_info(MPI_Info info) {
  return BITS(info) % 2 == 1 && BITS(info) >= FIRST_OWN_INFO && BITS(info) < OWN_INFO_LIMIT;
}

COLD MPI_Info vendor_copy_of_info(MPI_Info own);

/* The info to give to the vendor for one that may be ours. Any other value, which may be junk in an
 * ignored argument, is returned unread. */
static inline MPI_Info info_for_vendor(MPI_Info info) {
  return UNLIKELY(is_own_info(info)) ? vendor_copy_of_info(info) : info;
}

#pragma GCC visibility pop

#endif
