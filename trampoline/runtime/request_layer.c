/* Which requests are owned, and the functions that start, cancel and free one. */
#include "request_record.h"

#include <pthread.h>
#include <string.h>

struct request_functions below_requests;

static struct handle_map owned;
static _Atomic size_t owned_count; /* read without the lock */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static void unlock_after_change(void) {
  owned_count = owned.count;
  pthread_mutex_unlock(&lock);
}

struct request_record *new_record(struct call *call, MPI_Request handle) {
  struct block *oldest = call->blocks;
  while (oldest->next) oldest = oldest->next;
  struct request_record *record = (void *)oldest->bytes;
  const bool persistent = call->product == PERSISTENT_REQUEST;
  *record = (struct request_record){
      .handle = handle, .blocks = call->blocks, .persistent = persistent, .active = !persistent};
  call->blocks = NULL;
  static pthread_once_t woken = PTHREAD_ONCE_INIT;
  pthread_once(&woken, runtime_mpi.wake_request_layer);
  return record;
}

void deliver_record(struct request_record *record, const MPI_Status *status) {
  if (!record->delivered) deliver_blocks(record->blocks, status);
  record->delivered = true;
}

void free_record(struct request_record *record) {
  if (record->compound) free_compound(record);
  free_blocks(record->blocks);
}

/* The handle may have a record already: a lower layer has made one for the same request, or it is
 * shared by requests that were complete from the start. Then that record takes the blocks. */
void own_record(struct request_record *record) {
  record->entry.key = BITS(record->handle);
  struct block *oldest = record->blocks;
  while (oldest->next) oldest = oldest->next;
  pthread_mutex_lock(&lock);
  struct request_record *earlier = (struct request_record *)map_find(&owned, record->entry.key);
  if (earlier && !earlier->claimant) {
    oldest->next = earlier->blocks;
    earlier->blocks = record->blocks;
  } else {
    if (earlier) map_remove(&owned, &earlier->entry);
    map_add(&owned, &record->entry);
  }
  unlock_after_change();
  tend_unattended();
}

void disown_record(struct request_record *record) {
  pthread_mutex_lock(&lock);
  map_remove(&owned, &record->entry);
  unlock_after_change();
}

void claim_records(const void *claimant, int count, const MPI_Request requests[],
                   struct request_record *records[]) {
  pthread_mutex_lock(&lock);
  for (int i = 0; i < count; i++) {
    struct request_record *record = (struct request_record *)map_find(&owned, BITS(requests[i]));
    records[i] = record && !record->claimant ? record : NULL;
    if (records[i] && !record->compound) record->claimant = claimant;
  }
  pthread_mutex_unlock(&lock);
}

void unclaim_record(struct request_record *record) {
  if (record->compound) return;
  pthread_mutex_lock(&lock);
  record->claimant = NULL;
  const bool displaced = map_find(&owned, record->entry.key) != &record->entry;
  pthread_mutex_unlock(&lock);
  if (displaced) free_record(record); /* by one that shares its handle */
}

bool owns_any_request(int count, const MPI_Request requests[]) {
  if (!owned_count || !requests) return false;
  int i = 0;
  pthread_mutex_lock(&lock);
  while (i < count && !map_find(&owned, BITS(requests[i]))) i++;
  pthread_mutex_unlock(&lock);
  return i < count;
}

struct request_record *find_record(MPI_Request request) {
  if (!owned_count) return NULL;
  pthread_mutex_lock(&lock);
  struct map_entry *entry = map_find(&owned, BITS(request));
  pthread_mutex_unlock(&lock);
  return (struct request_record *)entry;
}

void *find_request_block(MPI_Request request, const struct block_hooks *hooks) {
  const struct request_record *record = find_record(request);
  struct block *block = record ? record->blocks : NULL;
  while (block && block->hooks != hooks) block = block->next;
  return block ? block->bytes : NULL;
}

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
 * another's. A receive that has data never does, and asking about it would raise its error twice.
 */
static bool must_deliver_at_once(const struct block *blocks, MPI_Request request) {
  bool delivers = false;
  for (const struct block *block = blocks; block; block = block->next) {
    if (block->hooks && block->hooks->reads_status) return false;
    delivers |= block->hooks && block->hooks->deliver;
  }
  int complete = 0;
  if (delivers) below_requests.Request_get_status(request, &complete, MPI_STATUS_IGNORE);
  return complete;
}

void call_release(struct call *call, int code, const MPI_Request *request) {
  MPI_Request handle = MPI_REQUEST_NULL;
  if (request && code == MPI_SUCCESS) memcpy(&handle, request, sizeof(MPI_Request));
  if (handle != MPI_REQUEST_NULL && drop_passing_blocks(call)) {
    struct request_record *record = new_record(call, handle);
    if (record->active && must_deliver_at_once(record->blocks, handle))
      deliver_record(record, NULL);
    own_record(record);
    return;
  }
  if (call->product == NO_REQUEST && !call->error) deliver_blocks(call->blocks, NULL);
  free_blocks(call->blocks);
  call->blocks = NULL;
}

static struct request_record *claim_record(const MPI_Request *request) {
  struct request_record *record = NULL;
  if (owned_count && request) claim_records(request, 1, request, &record);
  return record;
}

int owned_Start(MPI_Request *request) {
  struct request_record *record = claim_record(request);
  if (!record) return below_requests.Start(request);
  if (record->compound) return start_compound(record);
  if (!record->active) refresh_blocks(record->blocks);
  const int code = below_requests.Start(request);
  if (code == MPI_SUCCESS) record->active = true, record->delivered = false;
  if (*request != record->handle) { /* Open MPI may exchange the request for a new one */
    disown_record(record);
    record->handle = *request;
    own_record(record);
  }
  unclaim_record(record);
  return code;
}

int owned_Startall(int count, MPI_Request requests[]) {
  if (!owns_any_request(count, requests)) return below_requests.Startall(count, requests);
  int code = MPI_SUCCESS;
  for (int i = 0; i < count && code == MPI_SUCCESS; i++) code = owned_Start(&requests[i]);
  return code;
}

int owned_Cancel(MPI_Request *request) {
  struct request_record *record = claim_record(request);
  if (record && record->compound) return cancel_compound(record);
  if (record) unclaim_record(record);
  return below_requests.Cancel(request);
}

int owned_Request_free(MPI_Request *request) {
  struct request_record *record = claim_record(request);
  if (!record) return below_requests.Request_free(request);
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
