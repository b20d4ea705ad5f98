/* What one call holds while its arguments are converted: memory, and the first error. The record
 * lives on the caller's stack, for one thread, from call_begin to call_end. After an error every
 * helper does nothing, so a caller checks once, at the end. */
#ifndef RUNTIME_CALL_H
#define RUNTIME_CALL_H

#include "blocks.h"
#include "deferred_handlers.h"
#include "raising.h"

#pragma GCC visibility push(hidden)

/* What the call makes, which decides how long its memory lasts. */
enum call_product { NO_REQUEST, NEW_REQUEST, PERSISTENT_REQUEST };

enum { CALL_SPACE = 512 };

struct call {
  struct site site;
  int error; /* already raised; the operation is then not attempted */
  enum call_product product;
  struct block *blocks; /* the newest first */
  size_t space_used;
  _Alignas(max_align_t) char space[CALL_SPACE];
};

static inline void call_begin(struct call *call, struct site site, enum call_product product) {
  call->site = site;
  call->error = MPI_SUCCESS;
  call->product = product;
  call->blocks = NULL;
  call->space_used = 0;
}

/* MPICH 5 returns MPI_SUCCESS from a call whose error has gone to the program's handler. */
static inline int outcome_of(int code) {
  return code == MPI_SUCCESS && needs_conclusion(code) ? waiting_code() : code;
}

/* Makes a call to MPI unless `call` has failed, and keeps its error. */
#define ATTEMPT(call, expression)                                                                  \
  do {                                                                                             \
    if ((call)->error == MPI_SUCCESS) (call)->error = outcome_of(expression);                      \
  } while (0)

/* Raises the error unless the call has failed already. */
COLD void call_fail(struct call *call, int abi_class, const char *reason);

/* Memory that lasts as long as the call and its request. Null after an error, which these raise if
 * memory runs out. A negative count is 0. */
void *call_allocate(struct call *call, MPI_Count count, size_t size);
void *call_add_block(struct call *call, size_t size, const struct block_hooks *hooks);

/* A place for a datatype, which is freed with the call's memory unless it stays null. */
MPI_Datatype *call_add_datatype(struct call *call);

/* The part of call_end for a call that has blocks: adoption.c. */
void call_release(struct call *call, int code, const MPI_Request *request);

/* Returns `code`. `request` is null, or where the new request is; it then owns the blocks. Else
 * they are freed, and before that delivered if the operation was attempted. */
static inline int call_end(struct call *call, int code, const MPI_Request *request) {
  if (UNLIKELY(call->blocks)) call_release(call, code, request);
  return code;
}

/* peers.c: the lengths of a collective's arrays, and whether this process is its root. 0 after an
 * error. */
int count_group(struct call *call, MPI_Comm comm);
int count_peers(struct call *call, MPI_Comm comm);
int count_sources(struct call *call, MPI_Comm comm);
int count_destinations(struct call *call, MPI_Comm comm);
bool is_root(struct call *call, MPI_Comm comm, int root);

#pragma GCC visibility pop

#endif
