/* Converted arrays, and outputs that come after the call. */
#ifndef FOREIGN_ARRAYS_H
#define FOREIGN_ARRAYS_H

#include "library.h"

/* Arrays of requests and statuses up to this length are converted on the stack. */
enum { STACK_REQUESTS = 256 };

/* Room for `length` elements: in the array `stack` if they fit. Null after an error. */
#define ROOM(call, stack, length)                                                                  \
  (LIKELY((length) <= STACK_REQUESTS) ? (stack) : call_allocate(call, length, sizeof *(stack)))

#define FOR_INDEX(i, length) for (MPI_Count i = 0; (i) < (length); (i)++)
#define FOR_MANY(i, length) _Pragma("GCC unroll 4") FOR_INDEX(i, length)

#pragma GCC visibility push(hidden)
/* The output of MPI_Comm_idup, which the vendor may write at any time until the request completes.
 * If it has done so when the call returns, `publish` passes that on and the program's variable is
 * not touched again. */
MPI_Comm *late_comm(struct call *call, foreign_comm *theirs);
void publish_late_comm(MPI_Comm *comm, int code);
#pragma GCC visibility pop

#endif
