/* How a call of the wrapper ends when the vendor's code is not plain success. The runtime holds the
 * program's handlers back until then. Codes are the vendor's, and results the program's. */
#ifndef WRAPPER_CONCLUSION_H
#define WRAPPER_CONCLUSION_H

#include "error_codes.h"
#include "trampoline/runtime/deferred_handlers.h"

#pragma GCC visibility push(hidden)

/* The program has made a handler. Until then, a call may leave the vendor's code unseen. */
void expect_handlers(void);
extern bool program_has_handlers;

/* Set for a vendor that returns MPI_SUCCESS once the program's handler has returned. */
extern bool handlers_hide_failure;

/* The code that the handler was called for, if the vendor has hidden it; else `code`. */
COLD int failure_code(int code);

static inline bool has_failed(int code) { return needs_conclusion(code) && failure_code(code) > 0; }

#pragma GCC visibility pop

#endif
