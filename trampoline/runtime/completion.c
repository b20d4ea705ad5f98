/* The MPI below gets a copy of the array, in which compounds and inactive requests are null. It is
 * asked about nothing else: its outputs tell which requests have completed. */
#include "completion.h"

struct batch {
  struct call call;
  enum mode mode;
  int count;
  MPI_Request *requests; /* the program's; with INSPECT they are only read */
  MPI_Request *passed;
  struct request_record **records;
  bool has_active_compound;
};

static bool is_active_compound(const struct request_record *record) {
  return record && record->compound && record->active;
}

static bool is_withheld(const struct request_record *record) {
  return record && (record->compound || !record->active);
}

/* Returns false if memory runs out. With `statuses`, it replaces ignored ones by its own. */
static bool open_batch(struct batch *batch, const char *function, enum mode mode, int count,
                       const MPI_Request requests[], MPI_Status **statuses) {
  struct call *call = &batch->call;
  call_begin(call, ON_NOTHING(function), NO_REQUEST);
  batch->mode = mode;
  batch->count = count;
  batch->requests = (MPI_Request *)requests;
  batch->passed = call_allocate(call, count, sizeof(MPI_Request));
  batch->records = call_allocate(call, count, sizeof(struct request_record *));
  batch->has_active_compound = false;
  if (statuses && *statuses == MPI_STATUSES_IGNORE)
    *statuses = call_allocate(call, count, sizeof(MPI_Status));
  if (call->error) return false;
  for (int i = 0; i < count; i++) {
    batch->records[i] = claim_record(requests[i]);
    batch->passed[i] = is_withheld(batch->records[i]) ? MPI_REQUEST_NULL : requests[i];
    batch->has_active_compound |= is_active_compound(batch->records[i]);
  }
  return true;
}

static int abandon_batch(struct batch *batch) {
  return call_end(&batch->call, batch->call.error, NULL);
}

static int close_batch(struct batch *batch, int code) {
  for (int i = 0; i < batch->count; i++) {
    struct request_record *record = batch->records[i];
    if (!is_withheld(record) && batch->requests[i] != batch->passed[i])
      batch->requests[i] = batch->passed[i];
    if (!record) continue;
    if (record->compound && !record->active && !record->persistent)
      batch->requests[i] = MPI_REQUEST_NULL;
    if (batch->requests[i] == MPI_REQUEST_NULL) {
      disown_record(record);
      free_record(record);
    } else {
      unclaim_record(record);
    }
  }
  return call_end(&batch->call, code, NULL);
}

/* For a request that the MPI below has reported as complete. */
static void complete_passed(struct batch *batch, int index, const MPI_Status *status) {
  struct request_record *record = batch->records[index];
  if (!record || is_withheld(record)) return;
  deliver_record(record, status);
  if (batch->mode == INSPECT) return;
  /* Open MPI frees a request that has failed even if it is persistent. */
  batch->requests[index] = batch->passed[index];
  record->active = !record->persistent;
}

static bool has_completed_compound(struct batch *batch, int index) {
  return is_active_compound(batch->records[index]) && poll_compound(batch->records[index]);
}

/* Returns its error. As after any single completion, MPI_ERROR stays as it is. */
static int complete_compound(struct batch *batch, int index, MPI_Status *status) {
  struct request_record *record = batch->records[index];
  const int untouched = status->MPI_ERROR;
  *status = record->compound->status;
  status->MPI_ERROR = untouched;
  if (batch->mode != INSPECT) record->active = false;
  return record->compound->error;
}

int complete_one(const char *function, enum mode mode, const MPI_Request *request, int *flag,
                 MPI_Status *status) {
  struct batch batch;
  MPI_Status own = {0};
  if (status == MPI_STATUS_IGNORE) status = &own;
  if (!open_batch(&batch, function, mode, 1, request, NULL)) return abandon_batch(&batch);
  if (batch.has_active_compound) {
    do *flag = poll_compound(batch.records[0]);
    while (mode == WAIT && !*flag);
    return close_batch(&batch, *flag ? complete_compound(&batch, 0, status) : MPI_SUCCESS);
  }
  *flag = 1;
  const int code = mode == WAIT   ? below_requests.Wait(batch.passed, status)
                   : mode == TEST ? below_requests.Test(batch.passed, flag, status)
                                  : below_requests.Request_get_status(*batch.passed, flag, status);
  if (*flag) complete_passed(&batch, 0, status);
  return close_batch(&batch, code);
}

/* Each search begins at another place, so that no request is passed over for good. */
static bool find_completed_compound(struct batch *batch, unsigned turn, int *index) {
  for (int step = 0; batch->has_active_compound && step < batch->count; step++) {
    *index = (int)((turn + (unsigned)step) % (unsigned)batch->count);
    if (has_completed_compound(batch, *index)) return true;
  }
  return false;
}

static int find_any_passed(struct batch *batch, int *index, int *flag, MPI_Status *status) {
  *index = MPI_UNDEFINED;
  *flag = 1;
  int code = MPI_SUCCESS;
  if (batch->mode == INSPECT)
    code = below_requests.Request_get_status_any(batch->count, batch->passed, index, flag, status);
  else if (batch->mode == TEST || batch->has_active_compound)
    code = below_requests.Testany(batch->count, batch->passed, index, flag, status);
  else
    code = below_requests.Waitany(batch->count, batch->passed, index, status);
  if (*index >= 0 && *index < batch->count)
    complete_passed(batch, *index, status);
  else if (batch->has_active_compound)
    *flag = 0;
  return code;
}

/* The two sorts take turns in going first. */
static int find_any(struct batch *batch, int *index, int *flag, MPI_Status *status) {
  static _Thread_local unsigned turn;
  const bool compounds_first = ++turn % 2;
  if (!compounds_first || !find_completed_compound(batch, turn / 2, index)) {
    const int code = find_any_passed(batch, index, flag, status);
    if (*flag || outcome_of(code) != MPI_SUCCESS) return code;
    if (compounds_first || !find_completed_compound(batch, turn / 2, index)) {
      *index = MPI_UNDEFINED;
      return code;
    }
  }
  *flag = 1;
  return complete_compound(batch, *index, status);
}

int complete_any(const char *function, enum mode mode, int count, const MPI_Request requests[],
                 int *index, int *flag, MPI_Status *status) {
  struct batch batch;
  MPI_Status own = {0};
  if (status == MPI_STATUS_IGNORE) status = &own;
  if (!open_batch(&batch, function, mode, count, requests, NULL)) return abandon_batch(&batch);
  int code = MPI_SUCCESS;
  do code = find_any(&batch, index, flag, status);
  while (mode == WAIT && !*flag && code == MPI_SUCCESS);
  return close_batch(&batch, code);
}

static bool has_class(int code, int class) {
  int found = MPI_SUCCESS;
  return code != MPI_SUCCESS && runtime_mpi.Error_class(code, &found) == MPI_SUCCESS &&
         found == class;
}

/* Completes a compound into one of `count` statuses, which all hold a code once one has failed. */
static void add_compound(struct batch *batch, int index, MPI_Status statuses[], int place,
                         int count, int *code) {
  const int error = complete_compound(batch, index, &statuses[place]);
  if (error != MPI_SUCCESS && *code == MPI_SUCCESS) {
    *code = MPI_ERR_IN_STATUS;
    for (int i = 0; i < count; i++) statuses[i].MPI_ERROR = MPI_SUCCESS;
  }
  if (*code != MPI_SUCCESS) statuses[place].MPI_ERROR = error;
}

static bool waits_its_turn(const struct batch *batch, int index) {
  const uintptr_t queue = batch->records[index]->compound->queue;
  for (int i = index - 1; queue && i >= 0; i--)
    if (is_active_compound(batch->records[i]) && batch->records[i]->compound->queue == queue)
      return running(batch->records[i])->holds_up_queue;
  return false;
}

/* Every one is polled in each round, as one may be waiting to post what another needs. */
static bool poll_all(const struct batch *batch) {
  bool all_done = true;
  for (int i = 0; i < batch->count; i++) {
    if (!is_active_compound(batch->records[i])) continue;
    const bool done = !waits_its_turn(batch, i) && poll_compound(batch->records[i]);
    running(batch->records[i])->holds_up_queue = !done;
    all_done &= done;
  }
  return all_done;
}

int complete_all(const char *function, enum mode mode, int count, const MPI_Request requests[],
                 int *flag, MPI_Status *statuses) {
  struct batch batch;
  if (!open_batch(&batch, function, mode, count, requests, &statuses)) return abandon_batch(&batch);
  do *flag = poll_all(&batch);
  while (mode == WAIT && !*flag);
  if (!*flag) return close_batch(&batch, MPI_SUCCESS);

  const bool had_failed = outcome_of(MPI_SUCCESS) != MPI_SUCCESS;
  int code = mode == WAIT ? below_requests.Waitall(count, batch.passed, statuses)
             : mode == TEST
                 ? below_requests.Testall(count, batch.passed, flag, statuses)
                 : below_requests.Request_get_status_all(count, batch.passed, flag, statuses);
  if (!had_failed) code = outcome_of(code);
  const bool in_status = has_class(code, MPI_ERR_IN_STATUS);
  if (!in_status && (code != MPI_SUCCESS || !*flag)) return close_batch(&batch, code);
  for (int i = 0; i < count; i++) {
    if (is_active_compound(batch.records[i]))
      add_compound(&batch, i, statuses, i, count, &code);
    else if (!in_status || !has_class(statuses[i].MPI_ERROR, MPI_ERR_PENDING))
      complete_passed(&batch, i, &statuses[i]);
    /* MPICH does so for each request but a null one, which is what it got in its place. */
    if (mode == WAIT && code == MPI_SUCCESS) statuses[i].MPI_ERROR = MPI_SUCCESS;
  }
  return close_batch(&batch, code);
}

static int find_some(struct batch *batch, int *done, int indices[], MPI_Status statuses[]) {
  int (*const below)(int, MPI_Request[], int *, int[], MPI_Status *) =
      batch->mode == TEST || batch->has_active_compound ? below_requests.Testsome
                                                        : below_requests.Waitsome;
  *done = MPI_UNDEFINED;
  int code = batch->mode == INSPECT ? below_requests.Request_get_status_some(
                                          batch->count, batch->passed, done, indices, statuses)
                                    : below(batch->count, batch->passed, done, indices, statuses);
  code = outcome_of(code);
  if (code != MPI_SUCCESS && !has_class(code, MPI_ERR_IN_STATUS)) return code;
  for (int i = 0; i < *done; i++) complete_passed(batch, indices[i], &statuses[i]);
  if (!batch->has_active_compound) return code;
  if (*done == MPI_UNDEFINED) *done = 0;
  for (int i = 0; i < batch->count; i++) {
    if (!has_completed_compound(batch, i)) continue;
    add_compound(batch, i, statuses, *done, *done, &code);
    indices[(*done)++] = i;
  }
  return code;
}

int complete_some(const char *function, enum mode mode, int count, const MPI_Request requests[],
                  int *done, int indices[], MPI_Status *statuses) {
  struct batch batch;
  if (!open_batch(&batch, function, mode, count, requests, &statuses)) return abandon_batch(&batch);
  int code = MPI_SUCCESS;
  do code = find_some(&batch, done, indices, statuses);
  while (mode == WAIT && *done == 0 && code == MPI_SUCCESS);
  return close_batch(&batch, code);
}
