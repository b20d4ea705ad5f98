/* Error codes in both directions, and how a call ends. */
#ifndef FOREIGN_ERRORS_H
#define FOREIGN_ERRORS_H

#include "library.h"

#pragma GCC visibility push(hidden)

/* error_codes.c */

int error_to_abi(int code);
int error_from_abi(int code);
int last_used_code_from_abi(int code);

/* error_handlers.c
 *
 * A program's handler may throw or longjmp, so it must not run before the call's outputs are
 * converted and its memory is freed. The wrapper's call of it is only noted, and `finish` makes it.
 */

/* `object` points to a handle of `size` bytes. */
void defer_error_handler(void *function, size_t size, const void *object, const int *code);
/* 1, so that only MPI_SUCCESS is below it; 0 while any thread has a handler to run. */
extern unsigned first_slow_code;
COLD int finish_slowly(int code);

/* Raises an error class of the ABI, and returns it. */
COLD int raise_error(struct site site, int abi_class, const char *reason);
/* The whole of a vendor's extension that the standard has nothing for. */
COLD int refuse_extension(const char *name);
_Noreturn void stop(const char *message);

#pragma GCC visibility pop

ALWAYS_INLINE bool is_plain_success(int code) {
  return (unsigned)code < READ_RACING(first_slow_code);
}

/* The last step of every function. Takes the wrapper's code and gives the program's. */
ALWAYS_INLINE int finish(int code) {
  return LIKELY(is_plain_success(code)) ? code : finish_slowly(code);
}

#endif
