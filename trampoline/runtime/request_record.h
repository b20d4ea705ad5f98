/* What the files of the request layer share; nothing else includes it.
 *
 * A record is owned, and then in the slot of its handle, or unattended, and then in that queue. MPI
 * lets one thread at a time start, complete or free a request, so finding and using its record
 * takes no lock. A compound may also be polled by other threads, and has a lock for that. */
#ifndef RUNTIME_REQUEST_RECORD_H
#define RUNTIME_REQUEST_RECORD_H

#include "request_layer.h"

#include <pthread.h>

#pragma GCC visibility push(hidden)

/* It lives in the oldest of its own blocks. */
struct request_record {
  MPI_Request handle;
  struct block *blocks;
  struct compound *compound; /* null for a kept request */
  struct request_slot *spare_slot;
  struct request_record *next_unattended;
  bool persistent, active, delivered, must_finish;
};

/* records.c */

/* One for each handle that was ever owned. MPI uses its handles again, so they are never freed. */
struct request_slot {
  struct request_slot *next;
  MPI_Request handle;
  /* The handle of a compound or a persistent request lasts until we free it. Any other may go to
   * another thread the moment that it completes below, so its record is taken out before. */
  struct request_record *_Atomic lasting, *_Atomic fleeting;
};

enum { REQUEST_BUCKET_BITS = 16 };
extern struct request_slot *_Atomic request_buckets[1 << REQUEST_BUCKET_BITS];

static inline struct request_slot *_Atomic *bucket_of_request(MPI_Request request) {
  return &request_buckets[(uint32_t)BITS(request) * UINT32_C(0x9e3779b1) >>
                          (32 - REQUEST_BUCKET_BITS)];
}

static inline struct request_slot *find_slot(MPI_Request request) {
  struct request_slot *slot = *bucket_of_request(request);
  while (UNLIKELY(slot) && slot->handle != request) slot = slot->next;
  return slot;
}

static inline bool is_owned(MPI_Request request) {
  const struct request_slot *slot = find_slot(request);
  return UNLIKELY(slot) && (slot->lasting || slot->fleeting);
}

static inline bool owns_any_request(int count, const MPI_Request requests[]) {
  for (int i = 0; requests && i < count; i++)
    if (is_owned(requests[i])) return true;
  return false;
}

static inline struct request_record *lasting_record(MPI_Request request) {
  const struct request_slot *slot = find_slot(request);
  return slot ? slot->lasting : NULL;
}

/* For the first block of a call that makes a request. */
extern const struct block_hooks record_hooks;
bool reserve_slot(struct request_record *record);

/* Takes the blocks from the call, which must have some. */
struct request_record *new_record(struct call *call, MPI_Request handle);
void own_record(struct request_record *record);
/* Null if the request is not owned. One of the next two must follow. */
struct request_record *claim_record(MPI_Request request);
void unclaim_record(struct request_record *record);
void disown_record(struct request_record *record);
/* Runs the blocks' hooks, once for each start. */
void deliver_record(struct request_record *record, const MPI_Status *status);

/* compounds.c */

struct running_compound {
  struct compound compound;
  pthread_mutex_t lock;
  int parts_done;
  bool done;
  bool holds_up_queue; /* only within a call on an array */
  _Alignas(max_align_t) char state[];
};

static inline struct running_compound *running(const struct request_record *record) {
  return (struct running_compound *)record->compound;
}

/* No layer has added a block to it, so starting and waiting need nothing of ours. */
static inline bool is_plainly_alone(const struct request_record *record) {
  return record->compound->is_alone && (void *)record->blocks->bytes == record->compound;
}

/* Gives the compound its handle, unless the call has failed. */
MPI_Request handle_for_compound(struct call *call, struct compound *compound);
int start_compound(struct request_record *record);
/* Whether it has completed. Any thread may ask. */
bool poll_compound(struct request_record *record);
int cancel_compound(struct request_record *record);
void free_parts(struct compound *compound);
/* Of a record that is no longer owned: the parts and the handle of a compound, then all. */
void free_compound(struct request_record *record);
void free_record(struct request_record *record);

/* unattended.c */

/* Keeps a record that is no longer owned until its operation has ended. */
void leave_unattended(struct request_record *record);

#pragma GCC visibility pop

#endif
