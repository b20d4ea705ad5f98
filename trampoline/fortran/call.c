#include "call.h"

#include <stdio.h>

struct block *add_block(struct call *call, size_t size) {
  if (call->error) return NULL;
  struct block *block = size <= PTRDIFF_MAX - sizeof *block ? malloc(sizeof *block + size) : NULL;
  if (!block) {
    fail_for_memory(call);
    return NULL;
  }
  *block = (struct block){.next = call->blocks};
  return call->blocks = block;
}

void *scratch(struct call *call, MPI_Count count, size_t size) {
  size_t bytes = 0;
  if (count > 0 && __builtin_mul_overflow(count, size, &bytes)) bytes = SIZE_MAX;
  struct block *block = add_block(call, bytes);
  return block ? block->contents : NULL;
}

void deliver_blocks(struct block *blocks) {
  for (struct block *block = blocks; block; block = block->next)
    if (block->deliver) block->deliver(block->contents);
}

void free_blocks(struct block *blocks) {
  while (blocks) {
    struct block *next = blocks->next;
    if (blocks->discard) blocks->discard(blocks->contents);
    free(blocks);
    blocks = next;
  }
}

void fail(struct call *call, int error, const char *reason) {
  if (call->error) return;
  call->error = error;
  call->reason = reason;
}

void fail_for_memory(struct call *call) { fail(call, MPI_ERR_NO_MEM, NULL); }

bool succeeded(struct call *call, int code) {
  if (!call->error && code != MPI_SUCCESS) {
    call->error = code;
    call->raised = true;
  }
  return !call->error;
}

static void explain_if_fatal(const char *reason, MPI_Errhandler handler) {
  if (handler == MPI_ERRORS_ARE_FATAL || handler == MPI_ERRORS_ABORT)
    fprintf(stderr, "mpi-trampoline: %s\n", reason);
  PMPI_Errhandler_free(&handler);
}

#define RAISE_ON(object, Object)                                                                   \
  int raise_on_##object(const struct call *call, MPI_##Object handle) {                            \
    MPI_Errhandler handler = MPI_ERRHANDLER_NULL;                                                  \
    if (call->reason && PMPI_##Object##_get_errhandler(handle, &handler) == MPI_SUCCESS)           \
      explain_if_fatal(call->reason, handler);                                                     \
    if (!call->raised) PMPI_##Object##_call_errhandler(handle, call->error);                       \
    return call->error;                                                                            \
  }

RAISE_ON(comm, Comm)
RAISE_ON(file, File)
RAISE_ON(session, Session)
RAISE_ON(win, Win)
