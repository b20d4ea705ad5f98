/* Owned requests that nobody will wait for. Each new one, and each new compound, tests two of them,
 * so their memory stays in proportion to those that are still running. */
#include "request_record.h"

enum { TESTS_PER_VISIT = 2 };

static struct request_record *_Atomic first, *last;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static void enqueue(struct request_record *record) {
  record->next_unattended = NULL;
  pthread_mutex_lock(&lock);
  if (first)
    last->next_unattended = record;
  else
    first = record;
  last = record;
  pthread_mutex_unlock(&lock);
}

static struct request_record *dequeue(void) {
  if (!first) return NULL;
  pthread_mutex_lock(&lock);
  struct request_record *record = first;
  if (record) first = record->next_unattended;
  pthread_mutex_unlock(&lock);
  return record;
}

static bool has_ended(struct request_record *record, MPI_Status *status) {
  if (record->compound) return poll_compound(record);
  int complete = 0;
  /* Our own requests may be owned ones in turn. */
  int (*test)(MPI_Request *, int *, MPI_Status *) =
      record->must_finish ? runtime_mpi.Test : below_requests.Test;
  return test(&record->handle, &complete, status) != MPI_SUCCESS || complete;
}

static void release(struct request_record *record) {
  if (!record->compound && record->handle != MPI_REQUEST_NULL)
    below_requests.Request_free(&record->handle);
  free_record(record);
}

void leave_unattended(struct request_record *record) {
  MPI_Status status;
  if (has_ended(record, &status)) {
    if (!record->compound) deliver_record(record, &status);
    release(record);
    return;
  }
  /* It delivers no more: by the time that we see it end, the program's buffer may be gone. */
  record->delivered = true;
  tend_unattended();
  enqueue(record);
}

void tend_unattended(void) {
  for (int i = 0; i < TESTS_PER_VISIT; i++) {
    struct request_record *record = dequeue();
    if (!record) return;
    if (has_ended(record, MPI_STATUS_IGNORE))
      release(record);
    else
      enqueue(record);
  }
}

void settle_unattended_requests(void) {
  for (struct request_record *record; (record = dequeue());) {
    if (has_ended(record, MPI_STATUS_IGNORE))
      release(record);
    else if (record->must_finish)
      enqueue(record);
    else if (record->compound) /* Its blocks stay, for MPI ends it as it ends any freed request. */
      free_compound(record);
    else
      below_requests.Request_free(&record->handle);
  }
}
