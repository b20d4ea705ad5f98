/* Partitioned communication. random_requests mixes it with other requests. */
#include "observing.h"

#include <malloc.h>
#include <pthread.h>

enum { PARTITIONS = 8, TAG = 3, THREADS = 4 };

static MPI_Request open_transfer(int data[], int partitions, int count, MPI_Comm comm, int other) {
  MPI_Request request = MPI_REQUEST_NULL;
  OK(rank == 0 ? MPI_Psend_init(data, partitions, count, MPI_INT, other, TAG, comm, MPI_INFO_NULL,
                                &request)
               : MPI_Precv_init(data, partitions, count, MPI_INT, other, TAG, comm, MPI_INFO_NULL,
                                &request));
  return request;
}

static MPI_Request shared_request;

static void *mark_two(void *first) {
  OK(MPI_Pready(*(int *)first, shared_request));
  OK(MPI_Pready_list(1, (int[]){*(int *)first + THREADS}, shared_request));
  return NULL;
}

static void mark_in_threads(void) {
  pthread_t threads[THREADS];
  int firsts[THREADS];
  for (int i = 0; i < THREADS; i++) {
    firsts[i] = i;
    pthread_create(&threads[i], NULL, mark_two, &firsts[i]);
  }
  for (int i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
}

/* Eight partitions arrive as two, past a receive that takes anything. */
static void uneven_rounds(void) {
  int data[PARTITIONS], plain = 0, flag = 0;
  MPI_Request wildcard;
  MPI_Status status;
  OK(MPI_Irecv(&plain, 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &wildcard));
  shared_request = open_transfer(data, rank ? 2 : PARTITIONS, rank ? 4 : 1, MPI_COMM_WORLD, peer);
  for (int round = 0; round < 20; round++) {
    for (int i = 0; i < PARTITIONS; i++) data[i] = rank ? -1 : 10 * round + i;
    OK(MPI_Start(&shared_request));
    if (rank == 0) mark_in_threads();
    for (int arrived = 0; rank == 1 && !arrived && OK(MPI_Parrived(shared_request, 1, &arrived));) {
    }
    CHECK_EQ(data[5], 10 * round + 5);
    OK(MPI_Wait(&shared_request, &status));
    CHECK(data[0] == 10 * round && data[7] == 10 * round + 7);
    CHECK(rank == 0 || (status.MPI_SOURCE == 0 && status.MPI_TAG == TAG));
  }
  OK(MPI_Request_free(&shared_request));
  OK(MPI_Test(&wildcard, &flag, MPI_STATUS_IGNORE));
  CHECK(!flag);
  OK(MPI_Barrier(MPI_COMM_WORLD));
  OK(MPI_Send(&rank, 1, MPI_INT, peer, TAG, MPI_COMM_WORLD));
  OK(MPI_Wait(&wildcard, MPI_STATUS_IGNORE));
}

enum { COMMS = 10 };

static void make_communicators(MPI_Comm comms[COMMS]) {
  MPI_Request request;
  MPI_Group group;
  OK(MPI_Comm_group(MPI_COMM_WORLD, &group));
  OK(MPI_Comm_dup(MPI_COMM_WORLD, &comms[0]));
  OK(MPI_Comm_dup(MPI_COMM_WORLD, &comms[1]));
  OK(MPI_Comm_idup(comms[0], &comms[2], &request));
  OK(MPI_Wait(&request, MPI_STATUS_IGNORE));
  OK(MPI_Comm_split(comms[2], 0, -rank, &comms[3]));
  OK(MPI_Comm_create_group(MPI_COMM_WORLD, group, 0, &comms[4]));
  OK(MPI_Comm_create_group(MPI_COMM_WORLD, group, 0, &comms[5]));
  OK(MPI_Intercomm_create(MPI_COMM_SELF, 0, MPI_COMM_WORLD, peer, 0, &comms[6]));
  OK(MPI_Intercomm_merge(comms[6], rank, &comms[7]));
  OK(MPI_Cart_create(MPI_COMM_WORLD, 1, (int[]){2}, (int[]){0}, 0, &comms[8]));
  OK(MPI_Comm_dup_with_info(comms[6], MPI_INFO_NULL, &comms[9]));
  OK(MPI_Group_free(&group));
}

/* Two with one tag on each communicator, which the ranks take in opposite orders. */
static void matching(void) {
  MPI_Comm comms[COMMS];
  MPI_Request requests[2 * COMMS];
  int data[2 * COMMS];
  make_communicators(comms);
  for (int step = 0; step < COMMS; step++) {
    const int c = rank ? COMMS - 1 - step : step;
    int inter = 0, own = 0;
    OK(MPI_Comm_test_inter(comms[c], &inter));
    OK(MPI_Comm_rank(comms[c], &own));
    for (int i = 2 * c; i < 2 * c + 2; i++) {
      data[i] = rank ? -1 : i;
      requests[i] = open_transfer(&data[i], 1, 1, comms[c], inter ? 0 : 1 - own);
    }
  }
  OK(MPI_Startall(2 * COMMS, requests));
  for (int i = 0; rank == 0 && i < 2 * COMMS; i++) OK(MPI_Pready_range(0, 0, requests[i]));
  OK(MPI_Waitall(2 * COMMS, requests, MPI_STATUSES_IGNORE));
  for (int i = 0; i < 2 * COMMS; i++) {
    CHECK_EQ(data[i], i);
    OK(MPI_Request_free(&requests[i]));
  }
  for (int c = 0; c < COMMS; c++) OK(MPI_Comm_free(&comms[c]));
}

/* The receiver starts before the sender exists, and then blocks in another call. */
static void late_sender(void) {
  static int data[1 << 20];
  if (rank == 0) OK(MPI_Barrier(MPI_COMM_WORLD));
  data[LENGTH(data) - 1] = rank ? 0 : 77;
  MPI_Request request = open_transfer(data, 1, LENGTH(data), MPI_COMM_WORLD, peer);
  OK(MPI_Start(&request));
  if (rank == 0) {
    OK(MPI_Pready(0, request));
    OK(MPI_Wait(&request, MPI_STATUS_IGNORE));
  } else {
    OK(MPI_Barrier(MPI_COMM_WORLD));
  }
  OK(MPI_Barrier(MPI_COMM_WORLD));
  OK(MPI_Wait(&request, MPI_STATUS_IGNORE));
  CHECK_EQ(data[LENGTH(data) - 1], 77);
  OK(MPI_Request_free(&request));
}

static void mistakes(void) {
  int data = 0;
  MPI_Request request = open_transfer(&data, 1, 1, MPI_COMM_WORLD, MPI_PROC_NULL);
  if (rank == 0) FAILS(MPI_Pready(0, request), MPI_ERR_REQUEST);
  OK(MPI_Start(&request));
  FAILS(rank ? MPI_Parrived(request, 1, &data) : MPI_Pready(1, request), MPI_ERR_ARG);
  if (rank == 0) OK(MPI_Pready(0, request));
  OK(MPI_Wait(&request, MPI_STATUS_IGNORE));
  OK(MPI_Request_free(&request));
  FAILS(MPI_Precv_init(&data, 1, 1, MPI_INT, MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, MPI_INFO_NULL,
                       &request),
        MPI_ERR_RANK);
}

static void memory_stays_flat(void) {
  size_t before = 0;
  for (int round = 0, data = 0; round < 20000; round++) {
    if (round == 2000) before = mallinfo2().uordblks;
    MPI_Request request = open_transfer(&data, 1, 1, MPI_COMM_WORLD, peer);
    OK(MPI_Start(&request));
    if (rank == 0) OK(MPI_Pready(0, request));
    OK(MPI_Wait(&request, MPI_STATUS_IGNORE));
    OK(MPI_Request_free(&request));
    if (round % 100 == 0) OK(MPI_Barrier(MPI_COMM_WORLD));
  }
  CHECK(mallinfo2().uordblks < before + (256 << 10));
}

int main(void) {
  int level;
  MPI_Init_thread(NULL, NULL, MPI_THREAD_MULTIPLE, &level);
  join_test();
  uneven_rounds();
  matching();
  if (!vendor_has("MPI_Psend_init") || vendor_is("Open MPI")) {
    late_sender();
    mistakes();
    memory_stays_flat();
  }
  return finish();
}
