/* Threads share one automatic buffer, and flush it while the others fill it. */
#include "check.h"

#include <pthread.h>

enum { THREADS = 4, ROUNDS = 200, LONGEST = 8192 };

/* To this very process, so that no thread waits for the other rank's turn on the processor. */
static void *send_and_flush(void *argument) {
  const int tag = (int)(intptr_t)argument;
  unsigned seed = (unsigned)tag;
  int sent[LONGEST], got[LONGEST];
  for (int round = 0; round < ROUNDS; round++) {
    const int count = 1 + rand_r(&seed) % LONGEST;
    MPI_Request requests[2] = {MPI_REQUEST_NULL, MPI_REQUEST_NULL};
    sent[count - 1] = round;
    OK(MPI_Irecv(got, count, MPI_INT, 0, tag, MPI_COMM_SELF, &requests[0]));
    OK(MPI_Bsend(sent, count, MPI_INT, 0, tag, MPI_COMM_SELF));
    sent[count - 1] = -1;
    if (round % 3 == 1) OK(MPI_Buffer_iflush(&requests[1]));
    if (round % 3 == 2) OK(MPI_Buffer_flush());
    OK(MPI_Waitall(2, requests, MPI_STATUSES_IGNORE));
    CHECK_EQ(got[count - 1], round);
  }
  return NULL;
}

int main(void) {
  pthread_t threads[THREADS];
  void *detached = NULL;
  int provided, size;
  MPI_Init_thread(NULL, NULL, MPI_THREAD_MULTIPLE, &provided);
  join_test();
  CHECK_EQ(provided, MPI_THREAD_MULTIPLE);
  OK(MPI_Buffer_attach(MPI_BUFFER_AUTOMATIC, 0));
  for (intptr_t i = 0; i < THREADS; i++)
    pthread_create(&threads[i], NULL, send_and_flush, (void *)i);
  for (int i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
  OK(MPI_Buffer_detach(&detached, &size));
  CHECK(detached == MPI_BUFFER_AUTOMATIC);
  return finish();
}
