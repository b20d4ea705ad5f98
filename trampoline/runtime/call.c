#include "request_record.h"

#include <stdlib.h>

void call_fail(struct call *call, int abi_class, const char *reason) {
  if (!call->error) call->error = raise_error(call->site, abi_class, reason);
}

static void *push_block(struct call *call, size_t size, const struct block_hooks *hooks) {
  if (call->error) return NULL;
  struct block *block = size > PTRDIFF_MAX - sizeof *block ? NULL : malloc(sizeof *block + size);
  if (!block) {
    call->error = raise_no_memory(call->site);
    return NULL;
  }
  block->next = call->blocks;
  block->hooks = hooks;
  call->blocks = block;
  return block->bytes;
}

void *call_add_block(struct call *call, size_t size, const struct block_hooks *hooks) {
  /* The oldest block becomes the request's record: once it has started, nothing may fail. */
  if (call->product != NO_REQUEST && !call->blocks) {
    struct request_record *record = push_block(call, sizeof *record, &record_hooks);
    if (record && !reserve_slot(record)) call->error = raise_no_memory(call->site);
  }
  return push_block(call, size, hooks);
}

void *call_allocate(struct call *call, MPI_Count count, size_t size) {
  if (call->error) return NULL;
  const size_t alignment = _Alignof(max_align_t);
  size_t bytes = 0;
  if (__builtin_mul_overflow(count > 0 ? count : 0, size, &bytes)) bytes = SIZE_MAX;
  if (call->product != NO_REQUEST || bytes > CALL_SPACE - call->space_used)
    return call_add_block(call, bytes, NULL);
  void *memory = call->space + call->space_used;
  call->space_used += (bytes + alignment - 1) / alignment * alignment;
  return memory;
}

static void free_datatype(void *bytes) {
  MPI_Datatype *datatype = bytes;
  if (*datatype != MPI_DATATYPE_NULL) runtime_mpi.Type_free(datatype);
}

MPI_Datatype *call_add_datatype(struct call *call) {
  static const struct block_hooks hooks = {.discard = free_datatype};
  MPI_Datatype *datatype = call_add_block(call, sizeof(MPI_Datatype), &hooks);
  if (datatype) *datatype = MPI_DATATYPE_NULL;
  return datatype;
}
