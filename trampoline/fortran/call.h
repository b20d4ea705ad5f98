/* What one call from Fortran allocates and copies, and why it may not reach C. */
#ifndef FORTRAN_CALL_H
#define FORTRAN_CALL_H

#include <mpi.h>
#include <stdbool.h>
#include <stdlib.h>

#define EXPORTED __attribute__((visibility("default")))
#define EXPORT_ALIAS(name, original)                                                               \
  EXPORTED extern __typeof__(original)(name) __attribute__((alias(#original)))

/* A Fortran procedure, before it is cast to its real type. */
typedef void procedure(void);

/* A piece of memory, and what must happen to it. Each hook may be null. */
struct block {
  struct block *next;
  void (*refresh)(void *contents); /* before a persistent request starts */
  void (*deliver)(void *contents); /* when the operation is complete */
  void (*discard)(void *contents); /* when the call returns; no request gets such a block */
  max_align_t contents[];
};

/* Once `error` is set, the generated code raises it and does not call C. */
struct call {
  struct block *blocks;
  int error;
  bool raised;        /* by the function that failed */
  const char *reason; /* to print if the error is fatal */
};

/* Uninitialized memory that lives as long as the call, or null if the call has failed. */
struct block *add_block(struct call *call, size_t size);
/* The same, for an array. A negative count gives an empty one, so that C can report it. */
void *scratch(struct call *call, MPI_Count count, size_t size);

void deliver_blocks(struct block *blocks);
void free_blocks(struct block *blocks);

static inline void end_call(struct call *call) {
  if (!call->blocks) return;
  if (!call->error) deliver_blocks(call->blocks);
  free_blocks(call->blocks);
}

void fail(struct call *call, int error, const char *reason);
void fail_for_memory(struct call *call);
/* Takes the result of a PMPI function, which has raised its own error. True if all is well. */
bool succeeded(struct call *call, int code);

int raise_on_comm(const struct call *call, MPI_Comm comm);
int raise_on_file(const struct call *call, MPI_File file);
int raise_on_session(const struct call *call, MPI_Session session);
int raise_on_win(const struct call *call, MPI_Win win);

#endif
