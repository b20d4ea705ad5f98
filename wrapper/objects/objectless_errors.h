/* An error that has no object goes to the runtime's comm_of_objectless_errors, whichever of
 * MPI_COMM_WORLD and MPI_COMM_SELF the vendor raises it on. Only the call knows that it has no
 * object, so the error is moved when the call is concluded, while its handler is still waiting. */
#ifndef WRAPPER_OBJECTLESS_ERRORS_H
#define WRAPPER_OBJECTLESS_ERRORS_H

#include "../core/conclusion.h"
#include "../vendor/own_errors.h"

#pragma GCC visibility push(hidden)

void route_objectless_errors(void);

/* Which of a call's errors have an object. */
enum error_scope {
  ALL_ON_OBJECT,
  ON_VALID_OBJECT, /* all but those that say that it is invalid */
  ON_OPERATIONS,   /* the failures of its requests */
  NONE_ON_OBJECT,
};

/* For a function that may raise MPI_ERR_COMM on a valid communicator. */
static inline enum error_scope scope_of_comm(uintptr_t bits) {
  const bool routed = bits == BITS(MPI_COMM_WORLD) || bits == BITS(MPI_COMM_SELF);
  return routed ? ALL_ON_OBJECT : ON_VALID_OBJECT;
}

/* As conclude_call. */
COLD int conclude_in(int code, enum error_scope scope);

/* The same in two steps, so that a caller with outputs to convert in between need not keep the
 * code. The first says whether the call has failed. */
COLD bool begin_conclusion(int code);
COLD int end_conclusion(enum error_scope scope);

#pragma GCC visibility pop

#endif
