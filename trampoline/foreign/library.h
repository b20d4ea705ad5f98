/* This folder is compiled once for each interface. It stands between a program that was built for
 * another MPI, whose types and values are foreign_comm and FOREIGN_ANY_TAG, and the trampoline's
 * table, whose are those of our mpi.h: "the ABI". */
#ifndef FOREIGN_LIBRARY_H
#define FOREIGN_LIBRARY_H

#include "exports.h"
#include "wrapper/common/call.h"

#include <interface.h>

#pragma GCC visibility push(hidden)
#include <foreign.h>

/* The library's copy of the trampoline's table: abi.Send and so on. */
extern union table abi;
#pragma GCC visibility pop

#define ALWAYS_INLINE static inline __attribute__((always_inline))

#endif
