#include "call.h"

struct block *add_block(struct call *call, size_t size) {
  if (call->error) return NULL;
  struct block *block = size <= PTRDIFF_MAX - sizeof *block ? malloc(sizeof *block + size) : NULL;
  if (!block) {
    fail(call, MPI_ERR_NO_MEM);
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

void fail(struct call *call, int error) {
  if (!call->error) call->error = error;
}

bool succeeded(struct call *call, int code) {
  if (!call->error && code != MPI_SUCCESS) {
    call->error = code;
    call->raised = true;
  }
  return !call->error;
}

int raise_on_comm(const struct call *call, MPI_Comm comm) {
  if (!call->raised) PMPI_Comm_call_errhandler(comm, call->error);
  return call->error;
}

int raise_on_file(const struct call *call, MPI_File file) {
  if (!call->raised) PMPI_File_call_errhandler(file, call->error);
  return call->error;
}

int raise_on_session(const struct call *call, MPI_Session session) {
  if (!call->raised) PMPI_Session_call_errhandler(session, call->error);
  return call->error;
}

int raise_on_win(const struct call *call, MPI_Win win) {
  if (!call->raised) PMPI_Win_call_errhandler(win, call->error);
  return call->error;
}
