/* Every completion call advances a request on a file, beside whatever else it is given. */
#include "check.h"

enum way { WAITALL, TESTALL, WAITANY, WAITSOME, INSPECTED, WAYS };

static void complete_both(enum way way, MPI_Request requests[2]) {
  int done = 0, indices[2];
  while (way == TESTALL && !done) OK(MPI_Testall(2, requests, &done, MPI_STATUSES_IGNORE));
  while (way == INSPECTED && !done)
    OK(MPI_Request_get_status_all(2, requests, &done, MPI_STATUSES_IGNORE));
  while (way == WAITANY && done != MPI_UNDEFINED)
    OK(MPI_Waitany(2, requests, &done, MPI_STATUS_IGNORE));
  while (way == WAITSOME && done != MPI_UNDEFINED)
    OK(MPI_Waitsome(2, requests, &done, indices, MPI_STATUSES_IGNORE));
  OK(MPI_Waitall(2, requests, MPI_STATUSES_IGNORE));
}

/* Rank 1 answers only after the collective write, which needs both ranks to go on. */
static void write_beside_exchange(MPI_File file, enum way way) {
  int data[32], in = -1;
  MPI_Request requests[2];
  for (int i = 0; i < LENGTH(data); i++) data[i] = 100 * (int)way + rank;
  OK(MPI_File_iwrite_at_all(file, 0, data, LENGTH(data), MPI_INT, &requests[0]));
  if (rank == 1) OK(MPI_Wait(&requests[0], MPI_STATUS_IGNORE));
  OK(MPI_Isendrecv(&rank, 1, MPI_INT, peer, 0, &in, 1, MPI_INT, peer, 0, MPI_COMM_WORLD,
                   &requests[1]));
  complete_both(way, requests);
  CHECK_EQ(in, peer);
  OK(MPI_File_read_at_all(file, LENGTH(data) - 1, &in, 1, MPI_INT, MPI_STATUS_IGNORE));
  CHECK_EQ(in, data[0]);
}

/* MPICH's steps of two such writes share one communicator, and must not be mixed. */
static void several_writes_at_once(MPI_File file) {
  enum { WRITES = 4, COUNT = 32 };
  int data[WRITES][COUNT], in[WRITES][COUNT];
  MPI_Request requests[WRITES];
  for (int round = 0; round < 10; round++) {
    if (rank == round % 2) usleep(2000);
    for (int w = 0; w < WRITES; w++) {
      for (int i = 0; i < COUNT; i++) data[w][i] = 1000 * round + 2 * (w * COUNT + i) + rank;
      OK(MPI_File_iwrite_at_all(file, (MPI_Offset)w * COUNT, data[w], COUNT, MPI_INT,
                                &requests[w]));
    }
    for (int done = round < 5; !done;)
      OK(MPI_Testall(WRITES, requests, &done, MPI_STATUSES_IGNORE));
    OK(MPI_Waitall(WRITES, requests, MPI_STATUSES_IGNORE));
    OK(MPI_File_read_at_all(file, 0, in, WRITES * COUNT, MPI_INT, MPI_STATUS_IGNORE));
    CHECK(memcmp(in, data, sizeof data) == 0);
  }
}

static void inspect_lone_write(MPI_File file) {
  MPI_Request request;
  OK(MPI_File_iwrite_at(file, 0, &rank, 1, MPI_INT, &request));
  for (int done = 0;
       !done && OK(MPI_Request_get_status_all(1, &request, &done, MPI_STATUSES_IGNORE));) {
  }
  CHECK(request != MPI_REQUEST_NULL);
  OK(MPI_Wait(&request, MPI_STATUS_IGNORE));
}

int main(void) {
  MPI_File file;
  MPI_Datatype alternate;
  start();
  OK(MPI_File_open(MPI_COMM_WORLD, "requests", MPI_MODE_CREATE | MPI_MODE_RDWR, MPI_INFO_NULL,
                   &file));
  inspect_lone_write(file);
  OK(MPI_Type_create_resized(MPI_INT, 0, 2 * sizeof(int), &alternate));
  OK(MPI_Type_commit(&alternate));
  OK(MPI_File_set_view(file, rank * (MPI_Offset)sizeof(int), MPI_INT, alternate, "native",
                       MPI_INFO_NULL));
  for (enum way way = WAITALL; way < WAYS; way++) write_beside_exchange(file, way);
  several_writes_at_once(file);
  OK(MPI_File_close(&file));
  OK(MPI_Type_free(&alternate));
  return finish();
}
