/* Which requests are owned. */
#include "request_record.h"

#include <stdatomic.h>
#include <stdlib.h>

struct request_functions below_requests;
struct request_slot *_Atomic request_buckets[1 << REQUEST_BUCKET_BITS];

static void free_spare_slot(void *bytes) { free(((struct request_record *)bytes)->spare_slot); }

const struct block_hooks record_hooks = {.discard = free_spare_slot};

bool reserve_slot(struct request_record *record) {
  record->spare_slot = malloc(sizeof *record->spare_slot);
  return record->spare_slot;
}

/* Null if there is none and no memory, which only a request that changes its handle can meet. */
static struct request_slot *slot_for(struct request_record *record) {
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  struct request_slot *slot = find_slot(record->handle);
  if (slot) return slot;
  pthread_mutex_lock(&lock);
  slot = find_slot(record->handle);
  if (!slot && (record->spare_slot || reserve_slot(record))) {
    slot = record->spare_slot;
    record->spare_slot = NULL;
    *slot = (struct request_slot){*bucket_of_request(record->handle), record->handle, NULL, NULL};
    *bucket_of_request(record->handle) = slot;
  }
  pthread_mutex_unlock(&lock);
  return slot;
}

static struct block *oldest_of(struct block *blocks) {
  while (blocks->next) blocks = blocks->next;
  return blocks;
}

struct request_record *new_record(struct call *call, MPI_Request handle) {
  struct request_record *record = (void *)oldest_of(call->blocks)->bytes;
  const bool persistent = call->product == PERSISTENT_REQUEST;
  *record = (struct request_record){.handle = handle,
                                    .blocks = call->blocks,
                                    .spare_slot = record->spare_slot,
                                    .persistent = persistent,
                                    .active = !persistent};
  call->blocks = NULL;
  static pthread_once_t woken = PTHREAD_ONCE_INIT;
  pthread_once(&woken, runtime_mpi.wake_request_layer);
  return record;
}

static bool lasts(const struct request_record *record) {
  return record->compound || record->persistent;
}

static struct request_record *merge(struct request_record *earlier, struct request_record *later) {
  oldest_of(later->blocks)->next = earlier->blocks;
  earlier->blocks = later->blocks;
  return earlier;
}

/* The handle may have a record already: a lower layer has made one for the same request, or it is
 * shared by requests that were complete from the start. Then that record takes the blocks. */
void own_record(struct request_record *record) {
  struct request_slot *slot = slot_for(record);
  if (!slot) return;
  if (slot->lasting) {
    merge(slot->lasting, record);
  } else if (lasts(record)) {
    struct request_record *stale = atomic_exchange(&slot->fleeting, NULL);
    slot->lasting = stale ? merge(record, stale) : record;
  } else {
    for (struct request_record *none = NULL;
         !atomic_compare_exchange_strong(&slot->fleeting, &none, record); none = NULL) {
      struct request_record *earlier = atomic_exchange(&slot->fleeting, NULL);
      if (earlier) record = merge(earlier, record);
    }
  }
}

struct request_record *claim_record(MPI_Request request) {
  struct request_slot *slot = find_slot(request);
  if (!slot) return NULL;
  struct request_record *lasting = slot->lasting;
  return lasting || !slot->fleeting ? lasting : atomic_exchange(&slot->fleeting, NULL);
}

void unclaim_record(struct request_record *record) {
  if (!lasts(record)) own_record(record);
}

void disown_record(struct request_record *record) {
  if (lasts(record))
    atomic_store_explicit(&find_slot(record->handle)->lasting, NULL, memory_order_release);
}

void deliver_record(struct request_record *record, const MPI_Status *status) {
  if (!record->delivered) deliver_blocks(record->blocks, status);
  record->delivered = true;
}

void *find_request_block(MPI_Request request, const struct block_hooks *hooks) {
  const struct request_record *record = lasting_record(request);
  struct block *block = record ? record->blocks : NULL;
  while (block && block->hooks != hooks) block = block->next;
  return block ? block->bytes : NULL;
}
