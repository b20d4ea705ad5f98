/* Seeded random mixes of ordinary requests and those of MPI 4, completed in every way. Each result
 * is checked, and all go into a digest, which tests/vendors/run compares with native MPICH 5's. */
#include "check.h"

#include <stdint.h>

enum { SLOTS = 10, ROUNDS = 120, STARTS = 3, LENGTH_OF_DATA = 6 };

enum sort {
  NOTHING,
  SEND,
  RECEIVE,
  SENDRECV,
  REPLACE,
  READ,
  GATHER,
  PSEND,
  PRECV,
  ALLREDUCE,
  BCAST,
  SORTS
};
enum way { WAITALL, TESTALL, WAITANY, TESTANY, WAITSOME, TESTSOME, ONE_BY_ONE, INSPECTED, WAYS };

static struct slot {
  enum sort sort;
  int length, out[LENGTH_OF_DATA], in[LENGTH_OF_DATA];
  bool active;
  MPI_Status status;
} slots[SLOTS];
static MPI_Request requests[SLOTS];
static MPI_File file;
static MPI_Comm refusing;
static int refusals;
static uint64_t shared_seed = 1, own_seed, digest;

static int below(uint64_t *seed, int limit) {
  *seed = *seed * 6364136223846793005U + 1442695040888963407U;
  return (int)((*seed >> 33) % (uint64_t)limit);
}

static void record(int value) { digest = digest * 1099511628211U + (uint32_t)value; }

static bool is_persistent(enum sort sort) { return sort >= PSEND; }

static enum sort seen_from_rank_1(enum sort sort) {
  return sort == SEND      ? RECEIVE
         : sort == RECEIVE ? SEND
         : sort == PSEND   ? PRECV
         : sort == PRECV   ? PSEND
                           : sort;
}

/* Its communicator and datatype are freed before its first start. */
static void make_persistent(int i) {
  struct slot *s = &slots[i];
  MPI_Comm world;
  MPI_Datatype one_int;
  if (!is_persistent(s->sort)) return;
  OK(MPI_Comm_dup(MPI_COMM_WORLD, &world));
  OK(MPI_Type_contiguous(1, MPI_INT, &one_int));
  OK(MPI_Type_commit(&one_int));
  if (s->sort == PSEND)
    OK(MPI_Psend_init(s->out, s->length, 1, one_int, peer, i, world, MPI_INFO_NULL, &requests[i]));
  if (s->sort == PRECV)
    OK(MPI_Precv_init(s->in, 1, s->length, one_int, peer, i, world, MPI_INFO_NULL, &requests[i]));
  if (s->sort == ALLREDUCE)
    OK(MPI_Allreduce_init(s->out, s->in, s->length, MPI_INT, MPI_SUM, world, MPI_INFO_NULL,
                          &requests[i]));
  if (s->sort == BCAST)
    OK(MPI_Bcast_init(s->in, s->length, one_int, i % 2, world, MPI_INFO_NULL, &requests[i]));
  OK(MPI_Type_free(&one_int));
  OK(MPI_Comm_free(&world));
}

static int value_of(int owner, int slot, int start, int k) {
  return 1000 * owner + 100 * start + 10 * slot + k;
}

static void count_refusal(MPI_Comm *comm, int *code, ...) {
  (void)comm, (void)code;
  refusals++;
}

/* Whatever it posted would take the place of the exchange that follows. */
static void have_exchange_refused(struct slot *s, int tag) {
  MPI_Request request;
  const int before = refusals;
  if (!errors_return() || !vendor_is("mpi-trampoline")) return; /* MPICH 5's own goes on */
  MPI_Isendrecv(s->out, 1, MPI_INT, 99, tag, s->out, 1, MPI_INT, peer, tag, refusing, &request);
  CHECK_EQ(refusals, before + 1);
}

/* Rank 1 passes int counts, and rank 0 large ones. */
static void begin_gather(int i) {
  static const MPI_Aint far_places[2];
  static const int places[2];
  static MPI_Count large[SLOTS][2];
  static int counts[SLOTS][2];
  struct slot *s = &slots[i];
  large[i][1] = counts[i][1] = s->length;
  OK(rank == 0 ? MPI_Igatherv_c(s->out, 0, MPI_INT, s->in, large[i], far_places, MPI_INT, 0,
                                MPI_COMM_WORLD, &requests[i])
               : MPI_Igatherv(s->out, s->length, MPI_INT, NULL, counts[i], places, MPI_INT, 0,
                              MPI_COMM_WORLD, &requests[i]));
}

static void begin_read(int i, int start) {
  struct slot *s = &slots[i];
  const MPI_Offset place = value_of(peer, i, start, 0) * (MPI_Offset)sizeof(int);
  if (errors_return()) {
    OK(MPI_File_iread_at(file, place, s->in, s->length, MPI_INT, &requests[i]));
    return;
  }
  /* A request on a file would end the direct mode. */
  for (int k = 0; k < s->length; k++) s->in[k] = value_of(peer, i, start, k);
  OK(MPI_Ibarrier(MPI_COMM_SELF, &requests[i]));
}

static void begin(int i, int start) {
  struct slot *s = &slots[i];
  const MPI_Comm world = MPI_COMM_WORLD;
  for (int k = 0; k < s->length; k++) s->in[k] = s->out[k] = value_of(rank, i, start, k);
  if (s->sort == SEND) OK(MPI_Isend(s->out, s->length, MPI_INT, peer, i, world, &requests[i]));
  if (s->sort == RECEIVE)
    OK(MPI_Irecv(s->in, s->length, MPI_INT, MPI_ANY_SOURCE, i, world, &requests[i]));
  if (s->sort == SENDRECV) {
    have_exchange_refused(s, i);
    OK(MPI_Isendrecv(s->out, s->length, MPI_INT, peer, i, s->in, s->length, MPI_INT, peer, i,
                     refusing, &requests[i]));
  }
  if (s->sort == READ) begin_read(i, start);
  if (s->sort == GATHER) begin_gather(i);
  if (s->sort == REPLACE)
    OK(MPI_Isendrecv_replace(s->in, s->length, MPI_INT, peer, i, peer, i, world, &requests[i]));
  if (is_persistent(s->sort)) OK(MPI_Start(&requests[i]));
  for (int k = s->length - 1; s->sort == PSEND && k >= 0; k--) OK(MPI_Pready(k, requests[i]));
}

static void completed(int i, const MPI_Status *status) {
  if (!CHECK(i >= 0 && i < SLOTS && slots[i].active)) MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
  slots[i].active = false;
  slots[i].status = *status;
}

static void complete_by_index(enum way way) {
  MPI_Status statuses[SLOTS];
  int indices[SLOTS], count = 0;
  while (count != MPI_UNDEFINED) {
    int flag = 1;
    if (way == WAITANY) OK(MPI_Waitany(SLOTS, requests, indices, statuses));
    if (way == TESTANY) OK(MPI_Testany(SLOTS, requests, indices, &flag, statuses));
    if (way <= TESTANY) count = !flag ? 0 : indices[0] == MPI_UNDEFINED ? MPI_UNDEFINED : 1;
    if (way == WAITSOME) OK(MPI_Waitsome(SLOTS, requests, &count, indices, statuses));
    if (way == TESTSOME) OK(MPI_Testsome(SLOTS, requests, &count, indices, statuses));
    for (int i = 0; i < count; i++) completed(indices[i], &statuses[i]);
  }
}

static void complete(enum way way) {
  MPI_Status statuses[SLOTS];
  int flag = 0;
  if (way >= WAITANY && way <= TESTSOME) {
    complete_by_index(way);
    return;
  }
  if (way == TESTALL && !vendor_is("mpi-trampoline")) way = WAITALL; /* MPICH's own fails */
  if (way == INSPECTED && is_recent_mpich()) way = WAITALL; /* asking makes a request inactive */
  while (way == INSPECTED && !flag)
    OK(MPI_Request_get_status_all(SLOTS, requests, &flag, statuses));
  while (way == TESTALL && OK(MPI_Testall(SLOTS, requests, &flag, statuses)) && !flag) {
  }
  if (way == WAITALL || way == INSPECTED) OK(MPI_Waitall(SLOTS, requests, statuses));
  for (int i = 0; i < SLOTS; i++) {
    for (flag = 0; way == ONE_BY_ONE && !flag;) OK(MPI_Test(&requests[i], &flag, &statuses[i]));
    if (slots[i].active) completed(i, &statuses[i]);
  }
}

/* With no trampoline, MPICH 5 waits for ever for a collective that was never started. */
static void complete_without_idle(enum way way) {
  MPI_Request idle[SLOTS];
  for (int i = 0; i < SLOTS; i++) {
    idle[i] = MPI_REQUEST_NULL;
    if (!slots[i].active) idle[i] = requests[i], requests[i] = MPI_REQUEST_NULL;
  }
  complete(way);
  for (int i = 0; i < SLOTS; i++)
    if (idle[i] != MPI_REQUEST_NULL) requests[i] = idle[i];
}

static void check_result(int i, int start) {
  const struct slot *s = &slots[i];
  const bool own_data = (s->sort == GATHER && rank == 1) || s->sort == SEND || s->sort == PSEND ||
                        (s->sort == BCAST && i % 2 == rank);
  CHECK(!s->active && (requests[i] == MPI_REQUEST_NULL) != is_persistent(s->sort));
  for (int k = 0; k < s->length; k++) {
    const int own = value_of(rank, i, start, k), peers = value_of(peer, i, start, k);
    CHECK_EQ(s->in[k], own_data ? own : s->sort == ALLREDUCE ? own + peers : peers);
    record(s->in[k]);
  }
  const bool exchanges = s->sort == SENDRECV || s->sort == REPLACE;
  if (s->sort != RECEIVE && s->sort != PRECV && !exchanges) return;
  int count = -1;
  OK(MPI_Get_count(&s->status, MPI_INT, &count));
  if (exchanges && !vendor_is("mpi-trampoline")) return; /* MPICH's own gives no status */
  CHECK(s->status.MPI_SOURCE == peer && s->status.MPI_TAG == i && count == s->length);
  if (!exchanges) record(s->status.MPI_SOURCE), record(s->status.MPI_TAG), record(count);
}

static void play_round(void) {
  for (int i = 0; i < SLOTS; i++) {
    const enum sort sort = (enum sort)below(&shared_seed, SORTS);
    slots[i] = (struct slot){.sort = rank ? seen_from_rank_1(sort) : sort,
                             .length = 1 + below(&shared_seed, LENGTH_OF_DATA)};
    requests[i] = MPI_REQUEST_NULL;
    make_persistent(i);
  }
  for (int start = 0; start < STARTS; start++) {
    bool chosen[SLOTS];
    for (int i = 0; i < SLOTS; i++)
      slots[i].active = chosen[i] = below(&shared_seed, 4) > 0 && slots[i].sort != NOTHING;
    /* At times one rank makes no call until the other has begun all. */
    const int absent = below(&shared_seed, 12);
    if (rank == absent) await_peer_outside_mpi();
    /* Each rank in an order of its own, but for the nonblocking collectives. */
    for (int i = 0; i < SLOTS; i++)
      if (chosen[i] && slots[i].sort == GATHER) begin(i, start);
    for (int step = 0, first = below(&own_seed, SLOTS); step < SLOTS; step++) {
      const int i = (first + step) % SLOTS;
      if (chosen[i] && slots[i].sort != GATHER) begin(i, start);
    }
    if (peer == absent) signal_peer();
    const enum way way = (enum way)below(&own_seed, WAYS);
    if (vendor_is("mpi-trampoline"))
      complete(way);
    else
      complete_without_idle(way);
    for (int i = 0; i < SLOTS; i++)
      if (chosen[i]) check_result(i, start);
  }
  for (int i = 0; i < SLOTS; i++)
    if (requests[i] != MPI_REQUEST_NULL) OK(MPI_Request_free(&requests[i]));
}

/* Each int of the file is its own index. */
static void open_file_and_handler(void) {
  int numbers[2000];
  MPI_Errhandler handler;
  for (int i = 0; i < LENGTH(numbers); i++) numbers[i] = i;
  OK(MPI_File_open(MPI_COMM_SELF, rank ? "numbers-1" : "numbers-0", MPI_MODE_CREATE | MPI_MODE_RDWR,
                   MPI_INFO_NULL, &file));
  OK(MPI_File_write(file, numbers, LENGTH(numbers), MPI_INT, MPI_STATUS_IGNORE));
  OK(MPI_Comm_create_errhandler(count_refusal, &handler));
  OK(MPI_Comm_set_errhandler(refusing, handler));
  OK(MPI_Errhandler_free(&handler));
}

int main(void) {
  start();
  OK(MPI_Comm_dup(MPI_COMM_WORLD, &refusing));
  if (errors_return()) open_file_and_handler();
  own_seed = 77 + (uint64_t)rank;
  for (int round = 0; round < ROUNDS && !failed_checks; round++) play_round();
  if (errors_return()) OK(MPI_File_close(&file));
  OK(MPI_Comm_free(&refusing));
  printf("digest of rank %d: %016llx\n", rank, (unsigned long long)digest);
  return finish();
}
