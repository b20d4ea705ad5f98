/* The functions that start, cancel and free a request. */
#include "request_record.h"

static __attribute__((noinline)) int start_kept(struct request_record *record,
                                                MPI_Request *request) {
  if (!record->active) refresh_blocks(record->blocks);
  const int code = below_requests.Start(request);
  if (outcome_of(code) == MPI_SUCCESS) record->active = true, record->delivered = false;
  if (*request != record->handle) { /* Open MPI may exchange the request for a new one */
    disown_record(record);
    record->handle = *request;
    own_record(record);
  }
  return code;
}

int owned_Start(MPI_Request *request) {
  struct request_record *record = request ? lasting_record(*request) : NULL;
  if (LIKELY(!record)) return below_requests.Start(request);
  if (!record->compound) return start_kept(record, request);
  if (!is_plainly_alone(record) || record->active) return start_compound(record);
  record->active = true;
  record->compound->error = MPI_SUCCESS;
  running(record)->done = false;
  running(record)->parts_done = 0;
  return below_requests.Start(request);
}

int owned_Startall(int count, MPI_Request requests[]) {
  if (!owns_any_request(count, requests)) return below_requests.Startall(count, requests);
  int code = MPI_SUCCESS;
  for (int i = 0; i < count && code == MPI_SUCCESS; i++)
    code = outcome_of(owned_Start(&requests[i]));
  return code;
}

int owned_Cancel(MPI_Request *request) {
  struct request_record *record = request ? lasting_record(*request) : NULL;
  return record && record->compound ? cancel_compound(record) : below_requests.Cancel(request);
}

static bool would_lose_data(const struct request_record *record) {
  const struct block *block = record->delivered ? NULL : record->blocks;
  while (block && !(block->hooks && block->hooks->needs_waiting)) block = block->next;
  int complete = 0;
  if (block) below_requests.Request_get_status(record->handle, &complete, MPI_STATUS_IGNORE);
  return block && !complete;
}

int owned_Request_free(MPI_Request *request) {
  struct request_record *record = request ? claim_record(*request) : NULL;
  if (!record) return below_requests.Request_free(request);
  if (record->active && would_lose_data(record)) {
    unclaim_record(record);
    return raise_error(ON_NOTHING("MPI_Request_free"), REQUEST_CLASS,
                       "the request receives into a copy of an array section, which only its "
                       "completion can deliver. Wait for it, or pass a contiguous array");
  }
  disown_record(record);
  int code = MPI_SUCCESS;
  if (record->active) {
    leave_unattended(record);
  } else {
    if (!record->compound) code = below_requests.Request_free(request);
    free_record(record);
  }
  *request = MPI_REQUEST_NULL;
  return code;
}
