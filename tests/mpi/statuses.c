/* What a status carries, seen and hidden, and when MPI_ERROR is written. */
#include "check.h"

enum { UNTOUCHED = 12345 };

static void check_hidden(const MPI_Status *status, MPI_Count bytes, bool cancelled) {
  MPI_Count elements = -1;
  int flag = -1;
  OK(MPI_Get_elements_x(status, MPI_BYTE, &elements));
  CHECK_EQ(elements, bytes);
  OK(MPI_Test_cancelled(status, &flag));
  CHECK_EQ(flag != 0, cancelled);
}

static MPI_Status through_fortran_forms(const MPI_Status *status) {
  MPI_Fint integers[MPI_F_STATUS_SIZE];
  MPI_F08_status record;
  MPI_Status copy;
  OK(MPI_Status_c2f(status, integers));
  CHECK_EQ(integers[MPI_F_SOURCE], status->MPI_SOURCE);
  CHECK_EQ(integers[MPI_F_TAG], status->MPI_TAG);
  CHECK_EQ(integers[MPI_F_ERROR], status->MPI_ERROR);
  OK(MPI_Status_f2f08(integers, &record));
  OK(MPI_Status_f082c(&record, &copy));
  memset(&record, 0, sizeof record);
  memset(integers, 0, sizeof integers);
  OK(MPI_Status_c2f08(&copy, &record));
  CHECK_EQ(record.MPI_TAG, status->MPI_TAG);
  OK(MPI_Status_f082f(&record, integers));
  memset(&copy, 0, sizeof copy);
  OK(MPI_Status_f2c(integers, &copy));
  return copy;
}

static void hidden_fields_round_trip(void) {
  unsigned short seed[3] = {1, 2, 3};
  for (int i = 0; i < 400; i++) {
    MPI_Count bytes = (((MPI_Count)nrand48(seed) << 16) ^ nrand48(seed)) >> (i % 47);
    bool cancelled = nrand48(seed) % 2;
    MPI_Status status = {.MPI_SOURCE = MPI_PROC_NULL, .MPI_TAG = i, .MPI_ERROR = UNTOUCHED};
    OK(MPI_Status_set_cancelled(&status, !cancelled));
    OK(MPI_Status_set_elements_x(&status, MPI_BYTE, bytes));
    check_hidden(&status, bytes, !cancelled);
    OK(MPI_Status_set_cancelled(&status, cancelled));
    MPI_Status copy = through_fortran_forms(&status);
    check_hidden(&copy, bytes, cancelled);
    CHECK(copy.MPI_SOURCE == MPI_PROC_NULL && copy.MPI_TAG == i && copy.MPI_ERROR == UNTOUCHED);
  }
}

static void partial_counts(void) {
  MPI_Status status = {0};
  MPI_Datatype pair;
  int count;
  OK(MPI_Type_contiguous(2, MPI_INT, &pair));
  OK(MPI_Type_commit(&pair));
  OK(MPI_Status_set_elements(&status, MPI_INT, 3));
  OK(MPI_Get_count(&status, pair, &count));
  CHECK_EQ(count, MPI_UNDEFINED);
  OK(MPI_Get_elements(&status, pair, &count));
  CHECK_EQ(count, 3);
  OK(MPI_Status_set_elements_x(&status, MPI_BYTE, 1LL << 33));
  OK(MPI_Get_count(&status, MPI_BYTE, &count));
  CHECK_EQ(count, MPI_UNDEFINED);
  OK(MPI_Type_free(&pair));
}

static void cancelled_receive(void) {
  int value, flag = 0;
  MPI_Request request;
  MPI_Status status = {0};
  OK(MPI_Irecv(&value, 1, MPI_INT, peer, 77, MPI_COMM_WORLD, &request));
  OK(MPI_Cancel(&request));
  OK(MPI_Wait(&request, &status));
  MPI_Status copy = through_fortran_forms(&status);
  OK(MPI_Test_cancelled(&copy, &flag));
  CHECK(flag);
}

static void error_field_untouched(void) {
  int got, flag = 0, index;
  MPI_Request sends[4], receive;
  MPI_Status status = {.MPI_ERROR = UNTOUCHED};
  for (int i = 0; i < 4; i++) OK(MPI_Isend(&rank, 1, MPI_INT, peer, 1, MPI_COMM_WORLD, &sends[i]));
  OK(MPI_Probe(peer, 1, MPI_COMM_WORLD, &status));
  CHECK_EQ(status.MPI_ERROR, UNTOUCHED);
  OK(MPI_Recv(&got, 1, MPI_INT, peer, 1, MPI_COMM_WORLD, &status));
  CHECK_EQ(status.MPI_ERROR, UNTOUCHED);
  OK(MPI_Irecv(&got, 1, MPI_INT, peer, 1, MPI_COMM_WORLD, &receive));
  OK(MPI_Wait(&receive, &status));
  CHECK_EQ(status.MPI_ERROR, UNTOUCHED);
  OK(MPI_Irecv(&got, 1, MPI_INT, peer, 1, MPI_COMM_WORLD, &receive));
  while (OK(MPI_Test(&receive, &flag, &status)) && !flag) {
  }
  CHECK_EQ(status.MPI_ERROR, UNTOUCHED);
  OK(MPI_Irecv(&got, 1, MPI_INT, peer, 1, MPI_COMM_WORLD, &receive));
  OK(MPI_Waitany(1, &receive, &index, &status));
  CHECK_EQ(status.MPI_ERROR, UNTOUCHED);
  OK(MPI_Waitall(4, sends, MPI_STATUSES_IGNORE));
  check_hidden(&status, sizeof(int), false);
}

enum completion { WAITALL, TESTALL, WAITSOME, TESTSOME };

/* The second of two finished receives is truncated. */
static void error_in_status(enum completion completion) {
  int sent[2] = {1, 2}, got[2], code, done = 0, indices[2] = {-1, -1};
  MPI_Request requests[2];
  MPI_Status statuses[2] = {{.MPI_ERROR = UNTOUCHED}, {.MPI_ERROR = UNTOUCHED}};
  for (int i = 0; i < 2; i++)
    OK(MPI_Irecv(&got[i], 1, MPI_INT, peer, i, MPI_COMM_WORLD, &requests[i]));
  for (int i = 0; i < 2; i++) OK(MPI_Send(sent, i + 1, MPI_INT, peer, i, MPI_COMM_WORLD));
  OK(MPI_Sendrecv_replace(sent, 1, MPI_INT, peer, 2, peer, 2, MPI_COMM_WORLD, MPI_STATUS_IGNORE));
  switch (completion) {
  case WAITALL: code = MPI_Waitall(2, requests, statuses); break;
  case TESTALL: code = MPI_Testall(2, requests, &done, statuses); break;
  case WAITSOME: code = MPI_Waitsome(2, requests, &done, indices, statuses); break;
  default: code = MPI_Testsome(2, requests, &done, indices, statuses);
  }
  CHECK_EQ(code, MPI_ERR_IN_STATUS);
  if (completion >= WAITSOME && CHECK_EQ(done, 2)) CHECK_INTS(indices, 0, 1);
  CHECK_EQ(statuses[0].MPI_ERROR, MPI_SUCCESS);
  CHECK_EQ(statuses[0].MPI_SOURCE, peer);
  FAILS(statuses[1].MPI_ERROR, MPI_ERR_TRUNCATE);
  CHECK(requests[0] == MPI_REQUEST_NULL);
}

static void error_field_after_waitall(int count) {
  enum { MOST = 300 };
  static MPI_Request requests[MOST];
  static MPI_Status statuses[MOST];
  static int got[MOST];
  for (int i = 0; i < count; i += 2) {
    OK(MPI_Irecv(&got[i], 1, MPI_INT, peer, i, MPI_COMM_WORLD, &requests[i]));
    OK(MPI_Isend(&rank, 1, MPI_INT, peer, i, MPI_COMM_WORLD, &requests[i + 1]));
    statuses[i].MPI_ERROR = statuses[i + 1].MPI_ERROR = UNTOUCHED;
  }
  OK(MPI_Waitall(count, requests, statuses));
  for (int i = 0; i < count; i++) CHECK_EQ(statuses[i].MPI_ERROR, MPI_SUCCESS);
}

int main(void) {
  start();
  hidden_fields_round_trip();
  partial_counts();
  cancelled_receive();
  error_field_untouched();
  error_field_after_waitall(2);
  error_field_after_waitall(300);
  for (enum completion completion = WAITALL; errors_return() && completion <= TESTSOME;
       completion++)
    error_in_status(completion);
  return finish();
}
