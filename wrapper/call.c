#include "call.h"

#include <stdlib.h>
#include <string.h>

void call_fail(struct call *call, int abi_class, const char *reason) {
  if (!call->error) call->error = raise_error(call->site, abi_class, reason);
}

void *call_allocate(struct call *call, MPI_Count count, size_t size) {
  if (call->error) return NULL;
  const size_t alignment = _Alignof(max_align_t);
  size_t bytes = 0;
  const bool absurd =
      __builtin_mul_overflow(count > 0 ? count : 0, size, &bytes) || bytes > PTRDIFF_MAX;
  if (!absurd && bytes <= CALL_SPACE - call->space_used) {
    void *memory = call->space + call->space_used;
    call->space_used += (bytes + alignment - 1) / alignment * alignment;
    return memory;
  }
  struct block *block = absurd ? NULL : malloc(sizeof *block + bytes);
  if (!block) {
    call->error = raise_no_memory(call->site);
    return NULL;
  }
  block->next = call->blocks;
  call->blocks = block;
  return block->bytes;
}

void call_release(struct call *call, const MPI_Request *started) {
  /* The vendor keeps its own reference to the datatypes of an operation. */
  for (int i = 0; i < call->datatype_count; i++) vendor.Type_free(&call->datatypes[i]);
  MPI_Request request = MPI_REQUEST_NULL;
  if (started) memcpy(&request, started, sizeof(MPI_Request));
  if (call->blocks && request != MPI_REQUEST_NULL)
    keep_until_freed(call->blocks, request);
  else
    free_blocks(call->blocks);
}
