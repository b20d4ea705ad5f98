/* The end of a call whose request takes over its blocks. */
#include "request_record.h"

#include <string.h>

/* Returns whether a block is left beside the record's own. */
static bool drop_passing_blocks(struct call *call) {
  for (struct block **link = &call->blocks; *link;) {
    struct block *block = *link;
    if (block->hooks && block->hooks->ends_with_call) {
      *link = block->next;
      block->next = NULL;
      free_blocks(block);
    } else {
      link = &block->next;
    }
  }
  return call->blocks && call->blocks->next;
}

/* A request that is complete from the start may share its handle, so its wait cannot be told from
 * another's. Asking makes progress, and Open MPI 4.1 hangs on that between two MPI_Comm_idup. */
static bool must_deliver_at_once(const struct block *blocks, MPI_Request request) {
  bool delivers = false;
  for (const struct block *block = blocks; block; block = block->next) {
    if (block->hooks && block->hooks->has_own_handle) return false;
    delivers |= block->hooks && block->hooks->deliver;
  }
  int complete = 0;
  if (delivers) below_requests.Request_get_status(request, &complete, MPI_STATUS_IGNORE);
  return complete;
}

void call_release(struct call *call, int code, const MPI_Request *request) {
  MPI_Request handle = MPI_REQUEST_NULL;
  if (request && outcome_of(code) == MPI_SUCCESS) memcpy(&handle, request, sizeof(MPI_Request));
  if (handle != MPI_REQUEST_NULL && drop_passing_blocks(call)) {
    struct request_record *record = new_record(call, handle);
    if (record->active && !is_owned(handle) && must_deliver_at_once(record->blocks, handle))
      deliver_record(record, NULL);
    own_record(record);
    return;
  }
  if (call->product == NO_REQUEST && !call->error) deliver_blocks(call->blocks, NULL);
  free_blocks(call->blocks);
  call->blocks = NULL;
}

int call_end_compound(struct call *call, struct compound *compound, MPI_Request *request) {
  if (!request) call_fail(call, ARGUMENT_CLASS, "a pointer argument is null");
  const MPI_Request handle = handle_for_compound(call, compound);
  if (call->error || !request) {
    if (compound) free_parts(compound);
    return call_end(call, call->error, NULL);
  }
  struct request_record *record = new_record(call, handle);
  record->compound = compound;
  record->active = false;
  const int code = record->persistent ? MPI_SUCCESS : start_compound(record);
  if (code != MPI_SUCCESS) {
    free_record(record);
    return code;
  }
  own_record(record);
  *request = handle;
  tend_unattended();
  return code;
}

int call_end_unattended(struct call *call, int code, const MPI_Request *request) {
  if (code != MPI_SUCCESS) return call_end(call, code, NULL);
  struct request_record *record = new_record(call, *request);
  record->must_finish = true;
  leave_unattended(record);
  return code;
}
