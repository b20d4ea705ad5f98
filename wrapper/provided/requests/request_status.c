/* MPI_Request_get_status_any, _all and _some, by asking about one request at a time. */
#include "../provided.h"

enum state { INACTIVE, PENDING, COMPLETE };

struct answer {
  enum state state;
  int code; /* of a failed operation, which the vendor has raised already */
  MPI_Status status;
};

/* MPI tells that a persistent request is inactive only by giving the empty status. */
static bool is_empty(const MPI_Status *status) {
  if (status->MPI_SOURCE != MPI_ANY_SOURCE || status->MPI_TAG != MPI_ANY_TAG) return false;
  int cancelled = 0, bytes = 0;
  mpi.Test_cancelled(status, &cancelled);
  mpi.Get_count(status, MPI_BYTE, &bytes);
  return !cancelled && bytes == 0;
}

static struct answer ask(MPI_Request request) {
  /* MPICH leaves the source and tag of a send as they are. */
  struct answer answer = {.status = {.MPI_SOURCE = MPI_UNDEFINED, .MPI_TAG = MPI_UNDEFINED}};
  int done = 0;
  answer.code = mpi.Request_get_status(request, &done, &answer.status);
  if (answer.code != MPI_SUCCESS)
    answer.state = COMPLETE;
  else
    answer.state = !done ? PENDING : is_empty(&answer.status) ? INACTIVE : COMPLETE;
  return answer;
}

/* MPI_ERROR is left as it was, except in the empty status. */
static void give_status(const struct answer *answer, MPI_Status *status) {
  int error = answer->state == INACTIVE ? MPI_SUCCESS : status->MPI_ERROR;
  *status = answer->status;
  status->MPI_ERROR = error;
}

/* Adds a status to an array. From the first failure on, all of them hold an error code. */
static void add_status(const struct answer *answer, MPI_Status statuses[], int index, int *code) {
  bool first_failure = answer->code != MPI_SUCCESS && *code == MPI_SUCCESS;
  if (first_failure) *code = MPI_ERR_IN_STATUS;
  if (statuses == MPI_STATUSES_IGNORE) return;
  for (int i = 0; first_failure && i < index; i++) statuses[i].MPI_ERROR = MPI_SUCCESS;
  give_status(answer, &statuses[index]);
  if (*code != MPI_SUCCESS) statuses[index].MPI_ERROR = answer->code;
}

static int refuse(const char *function, int count) {
  if (count < 0) return raise_error(ON_NOTHING(function), ABI_ERR_COUNT, "the count is negative");
  return raise_null_argument(ON_NOTHING(function));
}

static int get_any(int count, const MPI_Request requests[], int *index, int *flag,
                   MPI_Status *status) {
  if (count < 0 || (count > 0 && !requests) || !index || !flag)
    return refuse("MPI_Request_get_status_any", count);
  *index = MPI_UNDEFINED;
  *flag = 1;
  for (int i = 0; i < count; i++) {
    struct answer answer = ask(requests[i]);
    if (answer.state == PENDING) *flag = 0;
    if (answer.state != COMPLETE) continue;
    *index = i;
    *flag = 1;
    if (status != MPI_STATUS_IGNORE) give_status(&answer, status);
    return answer.code;
  }
  if (*flag && status != MPI_STATUS_IGNORE) {
    struct answer empty = ask(MPI_REQUEST_NULL);
    give_status(&empty, status);
  }
  return MPI_SUCCESS;
}

static int get_all(int count, const MPI_Request requests[], int *flag, MPI_Status statuses[]) {
  if (count < 0 || (count > 0 && !requests) || !flag)
    return refuse("MPI_Request_get_status_all", count);
  int code = MPI_SUCCESS;
  *flag = 0;
  for (int i = 0; i < count; i++) {
    struct answer answer = ask(requests[i]);
    if (answer.state == PENDING) return MPI_SUCCESS;
    add_status(&answer, statuses, i, &code);
  }
  *flag = 1;
  return code;
}

static int get_some(int count, const MPI_Request requests[], int *outcount, int indices[],
                    MPI_Status statuses[]) {
  if (count < 0 || (count > 0 && (!requests || !indices)) || !outcount)
    return refuse("MPI_Request_get_status_some", count);
  int code = MPI_SUCCESS;
  int complete = 0;
  bool any_active = false;
  for (int i = 0; i < count; i++) {
    struct answer answer = ask(requests[i]);
    any_active |= answer.state != INACTIVE;
    if (answer.state != COMPLETE) continue;
    add_status(&answer, statuses, complete, &code);
    indices[complete++] = i;
  }
  *outcount = any_active ? complete : MPI_UNDEFINED;
  return code;
}

void provide_request_status(void) {
  PROVIDE(Request_get_status_any, get_any);
  PROVIDE(Request_get_status_all, get_all);
  PROVIDE(Request_get_status_some, get_some);
}
