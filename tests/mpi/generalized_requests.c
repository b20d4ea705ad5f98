/* The callbacks of a generalized request fill the program's kind of status and return its codes. */
#include "check.h"

struct operation {
  int cancels, frees, error;
};

static int query(void *state, MPI_Status *status) {
  const struct operation *operation = state;
  status->MPI_SOURCE = MPI_PROC_NULL;
  status->MPI_TAG = MPI_ANY_TAG;
  OK(MPI_Status_set_elements(status, MPI_DOUBLE, 5));
  OK(MPI_Status_set_cancelled(status, operation->cancels > 0));
  return operation->error;
}

static int release(void *state) {
  ((struct operation *)state)->frees++;
  return MPI_SUCCESS;
}

static int cancel(void *state, int complete) {
  CHECK(!complete);
  ((struct operation *)state)->cancels++;
  return MPI_SUCCESS;
}

static MPI_Request begin(struct operation *operation) {
  MPI_Request request;
  int flag = 1;
  OK(MPI_Grequest_start(query, release, cancel, operation, &request));
  OK(MPI_Test(&request, &flag, MPI_STATUS_IGNORE));
  CHECK(!flag);
  return request;
}

static void completed(bool cancelled) {
  struct operation operation = {0};
  MPI_Request request = begin(&operation);
  MPI_Status status;
  int count, flag;
  if (cancelled) OK(MPI_Cancel(&request));
  OK(MPI_Grequest_complete(request));
  OK(MPI_Wait(&request, &status));
  CHECK(request == MPI_REQUEST_NULL && operation.frees == 1);
  CHECK_EQ(status.MPI_SOURCE, MPI_PROC_NULL);
  CHECK_EQ(status.MPI_TAG, MPI_ANY_TAG);
  OK(MPI_Get_count(&status, MPI_DOUBLE, &count));
  CHECK_EQ(count, 5);
  OK(MPI_Test_cancelled(&status, &flag));
  CHECK_EQ(flag != 0, cancelled);
}

static void status_ignored(void) {
  struct operation operation = {0};
  MPI_Request request = begin(&operation);
  OK(MPI_Grequest_complete(request));
  OK(MPI_Waitall(1, &request, MPI_STATUSES_IGNORE));
  CHECK_EQ(operation.frees, 1);
}

static void failed(void) {
  static struct operation operation = {.error = MPI_ERR_QUOTA};
  MPI_Request request = begin(&operation);
  OK(MPI_Grequest_complete(request));
  FAILS(MPI_Wait(&request, &(MPI_Status){0}), MPI_ERR_QUOTA);
}

int main(void) {
  start();
  completed(false);
  completed(true);
  status_ignored();
  failed();
  return finish();
}
