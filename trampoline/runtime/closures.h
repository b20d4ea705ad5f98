/* Function pointers for MPI that lead to a function of the program. */
#ifndef RUNTIME_CLOSURES_H
#define RUNTIME_CLOSURES_H

#include "call.h"

#include <ffi.h>

#define FFI_TYPE_OF(Type) (sizeof(Type) == sizeof(int32_t) ? &ffi_type_sint32 : &ffi_type_sint64)

#pragma GCC visibility push(hidden)

enum { MAX_CALLBACK_PARAMETERS = 8 };

/* One for each type of callback, in static storage. */
struct adapter {
  /* Calls `function`, which is the mpt_address given to closure_for. */
  void (*run)(ffi_cif *cif, void *result, void **arguments, void *function);
  ffi_type *result;
  ffi_type *parameters[MAX_CALLBACK_PARAMETERS + 1]; /* ends with a null */
  ffi_cif cif;                                       /* closure_for prepares it */
};

/* The same closure for the same adapter and function, never freed: MPI may use a callback
 * long after its operator, handler or keyval was freed. Null for null, and if the call fails. */
mpt_address closure_for(struct call *call, struct adapter *adapter, mpt_address function);

#pragma GCC visibility pop

#endif
