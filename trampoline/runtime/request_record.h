/* What the files of the request layer share; nothing else includes it.
 *
 * A record is owned, and then in the table, or unattended, and then in that queue. Each has a lock,
 * under which MPI is never called. MPI lets one thread at a time complete or free a request, so a
 * claimed record needs no lock. A compound may also be polled by others, and has its own. */
#ifndef RUNTIME_REQUEST_RECORD_H
#define RUNTIME_REQUEST_RECORD_H

#include "handle_map.h"
#include "request_layer.h"

#pragma GCC visibility push(hidden)

/* It lives in the oldest of its own blocks. */
struct request_record {
  struct map_entry entry; /* by the handle; of an unattended one, the link in their queue */
  MPI_Request handle;
  struct block *blocks;
  struct compound *compound; /* null for a kept request */
  /* The call that is passing a kept request down. Another thread may get the same handle the moment
   * that it is freed below, so for all other calls the record is then not there. */
  const void *claimant;
  bool persistent, active, delivered, must_finish;
};

/* requests.c */

/* Takes the blocks from the call, which must have some. */
struct request_record *new_record(struct call *call, MPI_Request handle);
void own_record(struct request_record *record);
void disown_record(struct request_record *record);
/* Claims the records of these requests for `claimant`, and gives null for the others. */
void claim_records(const void *claimant, int count, const MPI_Request requests[],
                   struct request_record *records[]);
void unclaim_record(struct request_record *record);
bool owns_any_request(int count, const MPI_Request requests[]);
/* Without claiming it, so the request must not be completed meanwhile. */
struct request_record *find_record(MPI_Request request);
/* Runs the blocks' hooks, once for each start. */
void deliver_record(struct request_record *record, const MPI_Status *status);
/* For a record that is no longer owned. */
void free_record(struct request_record *record);

/* unattended.c: keeps such a record until its operation has ended. */
void leave_unattended(struct request_record *record);
/* Frees some of those that have ended. */
void tend_unattended(void);

/* compounds.c */
int start_compound(struct request_record *record);
/* Whether it has completed. Any thread may ask. */
bool poll_compound(struct request_record *record);
int cancel_compound(struct request_record *record);
/* Frees its parts and its handle. */
void free_compound(struct request_record *record);

#pragma GCC visibility pop

#endif
