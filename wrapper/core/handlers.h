/* The program's error handlers run as the last step of the call that has failed, and not inside the
 * vendor. A handler may throw or call longjmp; by then the outputs are converted, the temporaries
 * freed and all locks released. */
#ifndef WRAPPER_HANDLERS_H
#define WRAPPER_HANDLERS_H

#include "error_codes.h"

#pragma GCC visibility push(hidden)

/* What the vendor calls in place of the program's handler. `object` is the program's handle. */
void postpone_handler(mpt_address handler, abi_handle object, int *vendor_code);
/* The program has made a handler. Until then, a call may leave the vendor's code unseen. */
void expect_handlers(void);
extern bool program_has_handlers;
/* For this thread, around a call after which a handler could no longer use MPI. */
void run_handlers_at_once(bool at_once);

/* The largest code that needs no conclusion: 0, or less while any thread has a handler waiting. */
extern int calm_code;
/* Set for a vendor that returns MPI_SUCCESS once the program's handler has returned. */
extern bool handlers_hide_failure;

/* The code that the handler was called for, if the vendor has hidden it; else `code`. */
COLD int failure_code(int code);
/* Runs the waiting handlers, and gives the program's code for the vendor's. */
COLD int conclude_call(int code);
/* The same in two steps, so that a caller with outputs to convert in between need not keep the
 * code. The first says whether the call has failed. */
COLD bool begin_conclusion(int code);
COLD int end_conclusion(void);

#pragma GCC visibility pop

/* As cheap as a test for zero. A negative code needs no conversion. */
static inline bool needs_conclusion(int code) { return UNLIKELY(code > READ_RACING(calm_code)); }

static inline bool has_failed(int code) { return needs_conclusion(code) && failure_code(code) > 0; }

#endif
