/* The datatype arrays of alltoallw are never written to, and their converted copies last as long as
 * the operation does. */
#include "guarded.h"
#include "observing.h"

enum { OPERATIONS = 32 };
enum { WAIT, WAITALL, WAITANY, WAITSOME, TEST, TESTALL, TESTANY, TESTSOME, WAYS };

static const int ones[] = {1, 1}, bytes[] = {0, 2 * sizeof(int)};

/* Reuses whatever stack and heap the calls before it have released. */
static void scribble(void) {
  volatile char stack[1 << 14];
  for (size_t i = 0; i < sizeof stack; i++) stack[i] = 0x55;
  for (size_t size = 8; size <= 256; size += 8) {
    volatile char *block = malloc(size);
    for (size_t i = 0; block && i < size; i++) block[i] = 0x55;
    free((void *)block);
  }
}

/* Each way of completing a request has to release the copies, and only then. */
static void complete(MPI_Request *request, int way) {
  int done = 0, index;
  while (!done) switch (way % WAYS) {
    case WAIT: done = 1, OK(MPI_Wait(request, MPI_STATUS_IGNORE)); break;
    case WAITALL: done = 1, OK(MPI_Waitall(1, request, MPI_STATUSES_IGNORE)); break;
    case WAITANY: done = 1, OK(MPI_Waitany(1, request, &index, MPI_STATUS_IGNORE)); break;
    case WAITSOME: OK(MPI_Waitsome(1, request, &done, &index, MPI_STATUSES_IGNORE)); break;
    case TEST: OK(MPI_Test(request, &done, MPI_STATUS_IGNORE)); break;
    case TESTALL: OK(MPI_Testall(1, request, &done, MPI_STATUSES_IGNORE)); break;
    case TESTANY: OK(MPI_Testany(1, request, &index, &done, MPI_STATUS_IGNORE)); break;
    default: OK(MPI_Testsome(1, request, &done, &index, MPI_STATUSES_IGNORE));
    }
}

static void many_outstanding(const MPI_Datatype *types) {
  int sent[OPERATIONS][4], got[OPERATIONS][4];
  MPI_Request requests[OPERATIONS];
  for (int i = 0; i < OPERATIONS; i++) {
    for (int j = 0; j < 4; j++) sent[i][j] = 100 * i + 10 * rank + j;
    OK(MPI_Ialltoallw(sent[i], ones, bytes, types, got[i], ones, bytes, types, MPI_COMM_WORLD,
                      &requests[i]));
    scribble();
  }
  for (int i = OPERATIONS - 1; i >= 0; i--) {
    int first = 100 * i + 2 * rank;
    complete(&requests[i], i);
    scribble();
    CHECK(requests[i] == MPI_REQUEST_NULL);
    CHECK_INTS(got[i], first, first + 1, first + 10, first + 11);
  }
}

static void restarted(const MPI_Datatype *types) {
  int sent[4] = {0}, got[4];
  MPI_Request request;
  if (!OK(MPI_Alltoallw_init(sent, ones, bytes, types, got, ones, bytes, types, MPI_COMM_WORLD,
                             MPI_INFO_NULL, &request)))
    return;
  for (int i = 0; i < WAYS; i++) {
    int first = 100 * i + 2 * rank;
    for (int j = 0; j < 4; j++) sent[j] = 100 * i + 10 * rank + j;
    scribble();
    OK(MPI_Start(&request));
    complete(&request, i);
    CHECK_INTS(got, first, first + 1, first + 10, first + 11);
  }
  OK(MPI_Request_free(&request));
}

int main(void) {
  MPI_Datatype pair;
  start();
  record_errors();
  OK(MPI_Type_contiguous(2, MPI_INT, &pair));
  OK(MPI_Type_commit(&pair));
  const MPI_Datatype *types = READ_ONLY(MPI_Datatype, pair, pair);
  many_outstanding(types);
  restarted(types);
  OK(MPI_Type_free(&pair));
  return finish();
}
