/* Request arrays of every size up to a million, on a thread with a small stack. */
#include "check.h"
#include <pthread.h>

enum { MOST = 1000000, MOST_ACTIVE = 1000, STACK_BYTES = 256 * 1024 };

static MPI_Request requests[MOST];
static MPI_Status statuses[MOST];
static int values[MOST], indices[MOST];

/* Spreads finished receives over the array, the last place among them; the rest is null. Vendors
 * limit how many requests exist at once. */
static int post(int count) {
  int stride = count / MOST_ACTIVE + 1, active = 0;
  for (int i = 0; i < count; i++) requests[i] = MPI_REQUEST_NULL;
  for (int i = count - 1; i >= 0; i -= stride, active++) {
    values[i] = -1;
    OK(MPI_Irecv(&values[i], 1, MPI_INT, 0, i % 32768, MPI_COMM_SELF, &requests[i]));
    OK(MPI_Send(&i, 1, MPI_INT, 0, i % 32768, MPI_COMM_SELF));
  }
  return active;
}

static bool received(int i, const MPI_Status *status) {
  return CHECK(requests[i] == MPI_REQUEST_NULL) && CHECK_EQ(values[i], i) &&
         CHECK_EQ(status->MPI_TAG, i % 32768) && CHECK_EQ(status->MPI_SOURCE, 0);
}

static void complete_all(int count, bool wait) {
  int stride = count / MOST_ACTIVE + 1, flag = wait;
  post(count);
  if (wait) OK(MPI_Waitall(count, requests, statuses));
  while (!flag && OK(MPI_Testall(count, requests, &flag, statuses))) {
  }
  for (int i = 0; i < count; i++)
    if ((count - 1 - i) % stride == 0 ? !received(i, &statuses[i])
                                      : !CHECK_EQ(statuses[i].MPI_TAG, MPI_ANY_TAG))
      return;
}

static void complete_some(int count, bool wait) {
  int left = post(count) - 1, done;
  OK(MPI_Waitany(count, requests, &done, statuses));
  received(done, statuses);
  for (; left > 0; left -= done) {
    if (!OK((wait ? MPI_Waitsome : MPI_Testsome)(count, requests, &done, indices, statuses)))
      return;
    if (!CHECK(done >= 0)) return;
    for (int i = 0; i < done; i++)
      if (!received(indices[i], &statuses[i])) return;
  }
}

static void try_size(int count) {
  complete_all(count, true);
  complete_all(count, false);
  complete_some(count, true);
  complete_some(count, false);
  post(count);
  OK(MPI_Waitall(count, requests, MPI_STATUSES_IGNORE));
  CHECK(requests[count - 1] == MPI_REQUEST_NULL && values[count - 1] == count - 1);
}

/* Sizes around the powers of two are where a wrapper moves from the stack to the heap. */
static void *try_sizes(void *unused) {
  for (int power = 2; power <= 4096; power *= 2)
    for (int count = power - 1; count <= power + 1; count++) try_size(count);
  try_size(MOST);
  return unused;
}

int main(void) {
  int provided;
  pthread_attr_t small_stack;
  pthread_t thread;
  MPI_Init_thread(NULL, NULL, MPI_THREAD_SERIALIZED, &provided);
  join_test();
  CHECK(provided >= MPI_THREAD_SERIALIZED);
  pthread_attr_init(&small_stack);
  CHECK_EQ(pthread_attr_setstacksize(&small_stack, STACK_BYTES), 0);
  if (CHECK_EQ(pthread_create(&thread, &small_stack, try_sizes, NULL), 0))
    pthread_join(thread, NULL);
  return finish();
}
