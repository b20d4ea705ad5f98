/* The program's error handlers run as the last step of the call that has failed, and not inside the
 * MPI below. A handler may throw or call longjmp; by then the outputs are converted, the
 * temporaries freed and all locks released. Each thread has its own waiting handlers. Codes are
 * those of the MPI below unless they are said to be the program's. */
#ifndef RUNTIME_DEFERRED_HANDLERS_H
#define RUNTIME_DEFERRED_HANDLERS_H

#include "runtime.h"

#pragma GCC visibility push(hidden)

/* What MPI calls in place of the program's handler. `object` is the bits of the program's handle.
 */
void postpone_handler(mpt_address handler, uintptr_t object, int *code);
/* For this thread, around a call after which a handler could no longer use MPI. */
void run_handlers_at_once(bool at_once);

/* The code of the first handler that waits in this thread, or MPI_SUCCESS. */
int waiting_code(void);
/* Forgets that handler if it waits for this object, and says whether it did. */
bool withdraw_waiting_handler(uintptr_t object);

/* The largest code that needs no conclusion: 0, or less while any thread has a handler waiting. */
extern int calm_code;

/* As cheap as a test for zero. A negative code needs no conversion. */
static inline bool needs_conclusion(int code) { return UNLIKELY(code > READ_RACING(calm_code)); }

/* Runs the waiting handlers, and gives the program's code, as they have left it. */
COLD int conclude_call(int code);

#pragma GCC visibility pop

#endif
