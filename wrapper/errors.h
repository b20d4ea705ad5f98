/* Error codes in both directions, and the errors that the wrapper raises itself. */
#ifndef WRAPPER_ERRORS_H
#define WRAPPER_ERRORS_H

#include "predefined.h"

#pragma GCC visibility push(hidden)

/* Where an error happens. */
struct site {
  const char *function;
  enum mpt_object kind;
  uintptr_t object; /* the bits of the vendor's handle */
};
#define ON(function, kind, handle) ((struct site){(function), (kind), BITS(handle)})
#define ON_COMM(function, comm) ON(function, MPT_ON_COMM, comm)
#define ON_NOTHING(function) ((struct site){(function), MPT_ON_NOTHING, 0})

/* Raises an error of one of the ABI_ERR_ classes, with the text "FUNCTION: REASON", through the
 * object's error handler. Returns a code of the lower layer. Both strings are kept for good, so
 * they are literals. */
COLD int raise_error(struct site site, int abi_class, const char *reason);
COLD int raise_unsupported(struct site site);
COLD int raise_no_memory(struct site site);

/* For a code that raise_error made, given as the program sees it: its class, else 0; its text. */
int own_error_class(int abi_code);
void own_error_text(int abi_code, char text[ABI_MAX_ERROR_STRING]);

/* Each undoes the other. */
COLD int error_to_vendor(int code);
COLD int error_from_vendor(int code);

/* The name of an ABI_ERR_ class; null for any other code. */
const char *error_class_name(int abi_code);
bool vendor_has_error_class(int abi_class);

/* Whether MPI_Init has been called and MPI_Finalize has not. */
bool vendor_is_running(void);

#pragma GCC visibility pop

#endif
