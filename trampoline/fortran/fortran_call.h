/* The call record of the runtime, as this library uses it. */
#ifndef FORTRAN_FORTRAN_CALL_H
#define FORTRAN_FORTRAN_CALL_H

#include "trampoline/runtime/call.h"

/* A Fortran procedure, before it is cast to its real type. */
typedef void procedure(void);

static inline void fail_for_memory(struct call *call) {
  if (!call->error) call->error = raise_no_memory(call->site);
}

/* Takes the result of a PMPI function, which has raised its own error. True if all is well. */
static inline bool succeeded(struct call *call, int code) {
  if (!call->error) call->error = code;
  return !call->error;
}

#endif
