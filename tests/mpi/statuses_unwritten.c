/* What a vendor leaves unwritten in a status stays as the program had it. */
#include "check.h"

enum { OLD_SOURCE = 41, OLD_TAG = 42, OLD_BYTES = 43 };

static MPI_Status old_status(void) {
  MPI_Status status = {.MPI_SOURCE = OLD_SOURCE, .MPI_TAG = OLD_TAG};
  OK(MPI_Status_set_elements(&status, MPI_BYTE, OLD_BYTES));
  OK(MPI_Status_set_cancelled(&status, 0));
  return status;
}

static int bytes_of(const MPI_Status *status) {
  int bytes = -1;
  OK(MPI_Get_count(status, MPI_BYTE, &bytes));
  return bytes;
}

static bool is_old(const MPI_Status *status) {
  return status->MPI_SOURCE == OLD_SOURCE && status->MPI_TAG == OLD_TAG &&
         bytes_of(status) == OLD_BYTES;
}

static bool is_empty(const MPI_Status *status) {
  return status->MPI_SOURCE == MPI_ANY_SOURCE && status->MPI_TAG == MPI_ANY_TAG &&
         bytes_of(status) == 0;
}

static void inactive_requests(void) {
  MPI_Request request;
  int index = 0, flag = 0;
  OK(MPI_Recv_init(NULL, 0, MPI_INT, 0, 0, MPI_COMM_SELF, &request));
  MPI_Status status = old_status();
  OK(MPI_Testany(1, &request, &index, &flag, &status));
  CHECK(is_old(&status) || is_empty(&status));
  status = old_status();
  OK(MPI_Waitany(1, &request, &index, &status));
  CHECK(is_old(&status) || is_empty(&status));
  OK(MPI_Request_free(&request));
}

static void refused_calls(void) {
  MPI_Status status = old_status();
  FAILS(MPI_Recv(NULL, -1, MPI_INT, 0, 0, MPI_COMM_SELF, &status), MPI_ERR_COUNT);
  CHECK(is_old(&status));
  FAILS(MPI_Probe(9, 0, MPI_COMM_SELF, &status), MPI_ERR_RANK);
  CHECK(is_old(&status));
}

/* MPICH says only that a send was not cancelled; Open MPI writes the whole status. */
static void finished_sends(int count) {
  MPI_Request requests[20];
  MPI_Status statuses[20];
  for (int i = 0; i < count; i++) {
    statuses[i] = old_status();
    OK(MPI_Status_set_cancelled(&statuses[i], 1));
    OK(MPI_Isend(NULL, 0, MPI_INT, peer, 0, MPI_COMM_WORLD, &requests[i]));
  }
  for (int i = 0; i < count; i++)
    OK(MPI_Recv(NULL, 0, MPI_INT, peer, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE));
  OK(count == 1 ? MPI_Wait(requests, statuses) : MPI_Waitall(count, requests, statuses));
  for (int i = 0; i < count; i++) {
    int cancelled = 1;
    OK(MPI_Test_cancelled(&statuses[i], &cancelled));
    CHECK(!cancelled);
    CHECK(is_old(&statuses[i]) || bytes_of(&statuses[i]) == 0);
    if (vendor_is("MPICH")) CHECK(is_old(&statuses[i]));
  }
}

static void file_access(void) {
  MPI_File file;
  MPI_Status status = old_status();
  OK(MPI_File_open(MPI_COMM_SELF, rank ? "one" : "zero",
                   MPI_MODE_CREATE | MPI_MODE_RDWR | MPI_MODE_DELETE_ON_CLOSE, MPI_INFO_NULL,
                   &file));
  OK(MPI_File_write(file, "abc", 3, MPI_BYTE, &status));
  CHECK_EQ(status.MPI_SOURCE, OLD_SOURCE);
  CHECK_EQ(status.MPI_TAG, OLD_TAG);
  CHECK_EQ(bytes_of(&status), 3);
  OK(MPI_File_close(&file));
}

int main(void) {
  start();
  inactive_requests();
  refused_calls();
  finished_sends(1);
  finished_sends(20);
  file_access();
  return finish();
}
