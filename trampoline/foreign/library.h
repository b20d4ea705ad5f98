/* This folder is compiled once for each interface. It stands between a program that was built for
 * another MPI, whose types and values are foreign_comm and FOREIGN_ANY_TAG, and the trampoline's
 * table, whose are those of our mpi.h: "the ABI". */
#ifndef FOREIGN_LIBRARY_H
#define FOREIGN_LIBRARY_H

#include "exports.h"
#include "trampoline/runtime/call.h"

#include <ffi.h> /* it has the name `abi` too, so it must come before our macro */
#include <interface.h>

#pragma GCC visibility push(hidden)
#include <foreign.h>

/* The library's copy of the trampoline's table. `abi` is for our own calls, as in abi.Comm_size.
 * The program's calls go through `seen`, where the tools are. */
extern union table tables[2];
#define abi (tables[0])
#define seen (tables[1])

/* While it is set, a call that the direct mode covers returns no error and runs no handler. */
extern bool is_direct;
#pragma GCC visibility pop

#define FOR_INDEX(i, length) for (MPI_Count i = 0; (i) < (length); (i)++)
#define FOR_MANY(i, length) _Pragma("GCC unroll 8") FOR_INDEX(i, length)

#define ALWAYS_INLINE static inline __attribute__((always_inline))

#endif
