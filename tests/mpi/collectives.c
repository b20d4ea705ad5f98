/* Every collective on an intracommunicator: blocking, nonblocking and persistent. */
#include "collective.h"

#define WORLD(...) COLLECTIVE(MPI_COMM_WORLD, __VA_ARGS__)

static const int ones[] = {1, 1}, reversed[] = {1, 0};

static void barriers(void) {
  OK(MPI_Barrier(MPI_COMM_WORLD));
  OK(MPI_Ibarrier(MPI_COMM_WORLD, &pending));
  await_pending();
  CHECK(pending == MPI_REQUEST_NULL);
  if (OK(MPI_Barrier_init(MPI_COMM_WORLD, MPI_INFO_NULL, &pending))) run_pending();
}

static void rooted(int root) {
  const int mine = 10 + rank, dealt[] = {20, 21};
  int got[2] = {rank, -1};
  if (WORLD(Bcast, Ibcast, got, 1, MPI_INT, root)) CHECK_INTS(got, root);
  if (WORLD(Gather, Igather, &mine, 1, MPI_INT, got, 1, MPI_INT, root) && rank == root)
    CHECK_INTS(got, 10, 11);
  if (WORLD(Gatherv, Igatherv, &mine, 1, MPI_INT, got, ones, reversed, MPI_INT, root) &&
      rank == root)
    CHECK_INTS(got, 11, 10);
  if (WORLD(Scatter, Iscatter, dealt, 1, MPI_INT, got, 1, MPI_INT, root))
    CHECK_INTS(got, 20 + rank);
  if (WORLD(Scatterv, Iscatterv, dealt, ones, reversed, MPI_INT, got, 1, MPI_INT, root))
    CHECK_INTS(got, 20 + peer);
  if (WORLD(Reduce, Ireduce, &mine, got, 1, MPI_INT, MPI_PROD, root) && rank == root)
    CHECK_INTS(got, 110);
}

static void all_to_all(void) {
  const int sent[] = {10 * rank + 1, 10 * rank + 2}, bytes[] = {0, sizeof(int)};
  const MPI_Datatype types[] = {MPI_INT, MPI_INT};
  int got[2];
  if (WORLD(Allgather, Iallgather, sent, 1, MPI_INT, got, 1, MPI_INT)) CHECK_INTS(got, 1, 11);
  if (WORLD(Allgatherv, Iallgatherv, sent, 1, MPI_INT, got, ones, reversed, MPI_INT))
    CHECK_INTS(got, 11, 1);
  if (WORLD(Alltoall, Ialltoall, sent, 1, MPI_INT, got, 1, MPI_INT))
    CHECK_INTS(got, 1 + rank, 11 + rank);
  if (WORLD(Alltoallv, Ialltoallv, sent, ones, reversed, MPI_INT, got, ones, reversed, MPI_INT))
    CHECK_INTS(got, 11 + peer, 1 + peer);
  if (WORLD(Alltoallw, Ialltoallw, sent, ones, bytes, types, got, ones, bytes, types))
    CHECK_INTS(got, 1 + rank, 11 + rank);
}

static void reductions(void) {
  const int sent[] = {1 + rank, 10 + rank};
  int got[2];
  if (WORLD(Allreduce, Iallreduce, sent, got, 2, MPI_INT, MPI_SUM)) CHECK_INTS(got, 3, 21);
  if (WORLD(Reduce_scatter, Ireduce_scatter, sent, got, ones, MPI_INT, MPI_MAX))
    CHECK_INTS(got, rank ? 11 : 2);
  if (WORLD(Reduce_scatter_block, Ireduce_scatter_block, sent, got, 1, MPI_INT, MPI_MIN))
    CHECK_INTS(got, rank ? 10 : 1);
  if (WORLD(Scan, Iscan, sent, got, 1, MPI_INT, MPI_SUM)) CHECK_INTS(got, rank ? 3 : 1);
  if (WORLD(Exscan, Iexscan, sent, got, 2, MPI_INT, MPI_SUM) && rank == 1) CHECK_INTS(got, 1, 10);
}

int main(void) {
  start();
  record_errors();
  barriers();
  for (form = BLOCKING; form < FORMS; form++) {
    rooted(0);
    rooted(1);
    all_to_all();
    reductions();
  }
  return finish();
}
