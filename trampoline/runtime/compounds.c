/* Several requests behind one handle. The handle is a generalized request that is never waited for:
 * that makes it unique, and lets it be turned into an integer like any other. */
#include "request_record.h"

#include <pthread.h>
#include <string.h>

struct running_compound {
  struct compound compound;
  pthread_mutex_t lock;
  int parts_done;
  bool done;
  _Alignas(max_align_t) char state[];
};

static struct running_compound *running(const struct request_record *record) {
  return (struct running_compound *)record->compound;
}

struct compound *call_add_compound(struct call *call, const struct compound_rules *rules,
                                   int part_count, size_t state_size) {
  const size_t parts_offset = (state_size + sizeof(void *) - 1) / sizeof(void *) * sizeof(void *);
  struct running_compound *new = call_add_block(
      call, sizeof *new + parts_offset + (size_t)part_count * sizeof(MPI_Request), NULL);
  if (!new) return NULL;
  MPI_Request *parts = (void *)(new->state + parts_offset);
  *new = (struct running_compound){.compound = {rules, new->state, parts, .part_count = part_count},
                                   .lock = PTHREAD_MUTEX_INITIALIZER};
  memset(new->state, 0, state_size);
  for (int i = 0; i < part_count; i++) parts[i] = MPI_REQUEST_NULL;
  return &new->compound;
}

static int query_nothing(void *state, MPI_Status *status) {
  (void)state, (void)status;
  return MPI_SUCCESS;
}

static int free_nothing(void *state) { return query_nothing(state, NULL); }

static int cancel_nothing(void *state, int complete) {
  (void)complete;
  return free_nothing(state);
}

static void free_parts(struct compound *compound) {
  for (int i = 0; i < compound->part_count; i++)
    if (compound->parts[i] != MPI_REQUEST_NULL) owned_Request_free(&compound->parts[i]);
}

void free_compound(struct request_record *record) {
  free_parts(record->compound);
  runtime_mpi.Grequest_complete(record->handle);
  below_requests.Request_free(&record->handle);
}

static int start_parts(struct running_compound *started) {
  struct compound *compound = &started->compound;
  started->parts_done = 0;
  started->done = false;
  compound->error = MPI_SUCCESS;
  if (compound->rules->start) return compound->rules->start(compound);
  int code = MPI_SUCCESS;
  for (int i = 0; i < compound->part_count && code == MPI_SUCCESS; i++)
    if (compound->parts[i] != MPI_REQUEST_NULL) code = owned_Start(&compound->parts[i]);
  return code;
}

int call_end_compound(struct call *call, struct compound *compound, MPI_Request *request) {
  MPI_Request handle = MPI_REQUEST_NULL;
  if (!request) call_fail(call, ARGUMENT_CLASS, "a pointer argument is null");
  ATTEMPT(call,
          runtime_mpi.Grequest_start(query_nothing, free_nothing, cancel_nothing, NULL, &handle));
  if (call->error || !request) {
    if (compound) free_parts(compound);
    return call_end(call, call->error, NULL);
  }
  struct request_record *record = new_record(call, handle);
  record->compound = compound;
  const int code = record->active ? start_parts(running(record)) : MPI_SUCCESS;
  if (code != MPI_SUCCESS) {
    free_record(record);
    return code;
  }
  own_record(record);
  *request = handle;
  return code;
}

int start_compound(struct request_record *record) {
  if (record->active)
    return raise_error(ON_NOTHING("MPI_Start"), REQUEST_CLASS, "the request is active");
  refresh_blocks(record->blocks);
  record->delivered = false;
  const int code = start_parts(running(record));
  record->active = code == MPI_SUCCESS;
  return code;
}

static bool test_parts(struct running_compound *tested) {
  struct compound *compound = &tested->compound;
  if (compound->rules->is_posted && !compound->rules->is_posted(compound)) return false;
  if (compound->part_count == 0) owned_Wait(&(MPI_Request){MPI_REQUEST_NULL}, &compound->status);
  for (; tested->parts_done < compound->part_count; tested->parts_done++) {
    int complete = 0;
    const int code = owned_Test(&compound->parts[tested->parts_done], &complete,
                                tested->parts_done == 0 ? &compound->status : MPI_STATUS_IGNORE);
    if (code == MPI_SUCCESS && !complete) return false;
    if (compound->error == MPI_SUCCESS) compound->error = code;
  }
  return true;
}

bool poll_compound(struct request_record *record) {
  struct running_compound *polled = running(record);
  struct compound *compound = &polled->compound;
  pthread_mutex_lock(&polled->lock);
  if (!polled->done && test_parts(polled)) {
    if (compound->rules->finish) compound->rules->finish(compound);
    deliver_record(record, &compound->status);
    polled->done = true;
  }
  const bool done = polled->done;
  pthread_mutex_unlock(&polled->lock);
  return done;
}

int cancel_compound(struct request_record *record) {
  struct running_compound *cancelled = running(record);
  struct compound *compound = &cancelled->compound;
  int code = MPI_SUCCESS;
  pthread_mutex_lock(&cancelled->lock);
  if (compound->rules->cancel)
    code = compound->rules->cancel(compound);
  else if (record->active)
    for (int i = cancelled->parts_done; i < compound->part_count && code == MPI_SUCCESS; i++)
      if (compound->parts[i] != MPI_REQUEST_NULL) code = owned_Cancel(&compound->parts[i]);
  pthread_mutex_unlock(&cancelled->lock);
  return code;
}

struct compound *find_compound(MPI_Request request, const struct compound_rules *rules,
                               bool *active) {
  const struct request_record *record = find_record(request);
  if (!record || !record->compound || record->compound->rules != rules) return NULL;
  *active = record->active;
  return record->compound;
}
