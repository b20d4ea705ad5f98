/* Eight threads create, use and free objects at once, raise errors and talk to the other rank. */
#include "cycles.h"
#include "observing.h"
#include <pthread.h>

enum { THREADS = 8, ROUNDS = 600, MESSAGES = 10 };

static struct worker {
  pthread_t thread;
  int number;
  MPI_Comm own;
} workers[THREADS];

static pthread_barrier_t all_started;
static bool alltoall_in_one_thread, classes_in_one_thread, checks_are_suspended;

static void exchange(int tag) {
  int sent = 10 * tag + rank, got = -1;
  MPI_Request requests[2];
  MPI_Status statuses[2];
  OK(MPI_Irecv(&got, 1, MPI_INT, MPI_ANY_SOURCE, tag, MPI_COMM_WORLD, &requests[0]));
  OK(MPI_Isend(&sent, 1, MPI_INT, peer, tag, MPI_COMM_WORLD, &requests[1]));
  OK(MPI_Waitall(2, requests, statuses));
  CHECK(got == 10 * tag + peer && statuses[0].MPI_TAG == tag);
}

/* A compound request beside the others' kept ones. */
static void exchange_at_once(MPI_Comm own, int value) {
  MPI_Request request;
  int replaced = value;
  OK(MPI_Isendrecv_replace(&replaced, 1, MPI_INT, 0, 1, 0, 1, own, &request));
  OK(MPI_Wait(&request, MPI_STATUS_IGNORE));
  CHECK_EQ(replaced, value);
}

static bool suits_all_threads(void (*cycle)(MPI_Comm, int)) {
  return !(alltoall_in_one_thread && cycle == cycle_alltoallw) &&
         !(classes_in_one_thread && cycle == cycle_error_class);
}

static void *work(void *argument) {
  const struct worker *worker = argument;
  int is_main = 1;
  OK(MPI_Is_thread_main(&is_main));
  CHECK(!is_main);
  pthread_barrier_wait(&all_started);
  for (int round = 0; round < ROUNDS && failed_checks == 0; round++) {
    for (int i = 0; i < LENGTH(cycles); i++)
      if (worker->number == 0 || suits_all_threads(cycles[i].run))
        cycles[i].run(worker->own, round + 16 * worker->number);
    FAILS(MPI_Status_get_tag(NULL, NULL), MPI_ERR_ARG); /* an error of the wrapper's own */
    exchange_at_once(worker->own, round);
    if (worker->number == 0 &&
        !checks_are_suspended) /* MPICH's detailed codes do not survive errors in other threads */
      FAILS(MPI_Send(&round, 1, MPI_INT, 1 + round, 0, worker->own), MPI_ERR_RANK);
  }
  for (int i = 0; i < MESSAGES; i++) exchange(worker->number);
  return NULL;
}

int main(void) {
  int level = -1;
  MPI_Init_thread(NULL, NULL, MPI_THREAD_MULTIPLE, &level);
  join_test();
  CHECK_EQ(level, MPI_THREAD_MULTIPLE);
  level = -1;
  OK(MPI_Query_thread(&level));
  CHECK_EQ(level, MPI_THREAD_MULTIPLE);

  alltoall_in_one_thread =
      vendor_defect(vendor_is("MVAPICH"), "nonblocking all-to-alls of two threads swap their data");
  classes_in_one_thread =
      vendor_defect(!vendor_is("Open MPI"), "error classes that threads add at once collide");
  /* A limit of partitioned transfers there: see docs/using/limits.md. */
  checks_are_suspended = vendor_is("Open MPI");
  pthread_barrier_init(&all_started, NULL, THREADS);
  for (int i = 0; i < THREADS; i++) {
    workers[i].number = i;
    OK(MPI_Comm_dup(MPI_COMM_SELF, &workers[i].own));
    CHECK_EQ(pthread_create(&workers[i].thread, NULL, work, &workers[i]), 0);
  }
  for (int i = 0; i < THREADS; i++) pthread_join(workers[i].thread, NULL);
  for (int i = 0; i < THREADS; i++) OK(MPI_Comm_free(&workers[i].own));
  return finish();
}
