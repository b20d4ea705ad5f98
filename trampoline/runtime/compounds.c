/* Several requests behind one handle. Unless it borrows one, the handle is a generalized request
 * that is never waited for: that makes it unique, and lets it be turned into an integer like any
 * other. */
#include "request_record.h"

#include <string.h>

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

static int start_endless_request(MPI_Request *request) {
  return runtime_mpi.Grequest_start(query_nothing, free_nothing, cancel_nothing, NULL, request);
}

static void free_endless_request(MPI_Request request) {
  runtime_mpi.Grequest_complete(request);
  below_requests.Request_free(&request);
}

MPI_Request handle_for_compound(struct call *call, struct compound *compound) {
  MPI_Request handle = MPI_REQUEST_NULL;
  if (!call->error && compound->borrows_handle) return compound->parts[compound->part_count - 1];
  ATTEMPT(call, start_endless_request(&handle));
  return handle;
}

/* The whole layer would take a borrowed handle for the compound itself. */
#define ON_PART(Name, compound, part)                                                              \
  ((compound)->borrows_handle && (part) == (compound)->part_count - 1 ? below_requests.Name        \
                                                                      : runtime_mpi.Name)

void free_parts(struct compound *compound) {
  for (int i = 0; i < compound->part_count; i++)
    if (compound->parts[i] != MPI_REQUEST_NULL)
      ON_PART(Request_free, compound, i)(&compound->parts[i]);
}

void free_compound(struct request_record *record) {
  free_parts(record->compound);
  if (!record->compound->borrows_handle) free_endless_request(record->handle);
}

void free_record(struct request_record *record) {
  if (record->compound) free_compound(record);
  free_blocks(record->blocks);
}

int leave_parts_running(struct compound *compound) { return free_nothing(compound); }

static int start_parts(struct compound *compound) {
  if (compound->rules->start) return compound->rules->start(compound);
  int code = MPI_SUCCESS;
  for (int i = 0; i < compound->part_count && code == MPI_SUCCESS; i++)
    if (compound->parts[i] != MPI_REQUEST_NULL)
      code = outcome_of(ON_PART(Start, compound, i)(&compound->parts[i]));
  return code;
}

int start_compound(struct request_record *record) {
  if (record->active)
    return raise_error(ON_NOTHING("MPI_Start"), REQUEST_CLASS, "the request is active");
  if (record->persistent) refresh_blocks(record->blocks);
  record->delivered = false;
  running(record)->parts_done = 0;
  running(record)->done = false;
  record->compound->error = MPI_SUCCESS;
  const int code = start_parts(record->compound);
  record->active = code == MPI_SUCCESS;
  return code;
}

/* A failed part has ended too. */
static bool test_part(struct compound *compound, int part) {
  int complete = 0;
  const int earlier = outcome_of(MPI_SUCCESS);
  int code = ON_PART(Test, compound, part)(&compound->parts[part], &complete,
                                           part == 0 ? &compound->status : MPI_STATUS_IGNORE);
  if (earlier == MPI_SUCCESS) code = outcome_of(code);
  if (compound->error == MPI_SUCCESS) compound->error = code;
  return complete || code != MPI_SUCCESS;
}

static bool test_parts(struct running_compound *tested) {
  struct compound *compound = &tested->compound;
  if (compound->rules->is_posted && !compound->rules->is_posted(compound)) return false;
  if (compound->part_count == 0)
    below_requests.Wait(&(MPI_Request){MPI_REQUEST_NULL}, &compound->status);
  while (tested->parts_done < compound->part_count && test_part(compound, tested->parts_done))
    tested->parts_done++;
  return tested->parts_done == compound->part_count;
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

bool inspect_compound(struct compound *compound, bool (*ask)(struct compound *, int), int number) {
  struct running_compound *asked = (struct running_compound *)compound;
  pthread_mutex_lock(&asked->lock);
  const bool answer = asked->done || ask(compound, number);
  pthread_mutex_unlock(&asked->lock);
  return answer;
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
      if (compound->parts[i] != MPI_REQUEST_NULL)
        code = ON_PART(Cancel, compound, i)(&compound->parts[i]);
  pthread_mutex_unlock(&cancelled->lock);
  return code;
}

struct compound *find_compound(MPI_Request request, const struct compound_rules *rules,
                               bool *active) {
  const struct request_record *record = lasting_record(request);
  if (!record || !record->compound || record->compound->rules != rules) return NULL;
  *active = record->active;
  return record->compound;
}
