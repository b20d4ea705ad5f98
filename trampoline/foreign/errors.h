/* Error codes in both directions, and how a call ends. */
#ifndef FOREIGN_ERRORS_H
#define FOREIGN_ERRORS_H

#include "library.h"
#include "trampoline/runtime/deferred_handlers.h"

#pragma GCC visibility push(hidden)

/* error_numbering.c */

int error_to_abi(int code);
int error_from_abi(int code);
int last_used_code_from_abi(int code);

/* refusals.c */
/* The whole of a vendor's extension that the standard has nothing for. */
COLD int refuse_extension(const char *name);
_Noreturn void stop(const char *message);

#pragma GCC visibility pop

/* The last step of every function. Takes the wrapper's code and gives the program's. */
ALWAYS_INLINE int finish(int code) { return needs_conclusion(code) ? conclude_call(code) : code; }

#endif
