/* Intercommunicators, and their collectives with MPI_ROOT. spawn.c has groups of unequal size. */
#include "collective.h"
#include "guarded.h"

static void queries(MPI_Comm inter) {
  int flag, size, remote_rank;
  MPI_Group remote, world;
  MPI_Comm merged;
  OK(MPI_Comm_test_inter(inter, &flag));
  CHECK(flag);
  OK(MPI_Comm_remote_size(inter, &size));
  CHECK_EQ(size, 1);
  OK(MPI_Comm_remote_group(inter, &remote));
  OK(MPI_Comm_group(MPI_COMM_WORLD, &world));
  OK(MPI_Group_translate_ranks(remote, 1, (int[]){0}, world, &remote_rank));
  CHECK_EQ(remote_rank, peer);
  OK(MPI_Group_free(&remote));
  OK(MPI_Group_free(&world));

  OK(MPI_Intercomm_merge(inter, rank == 0, &merged));
  OK(MPI_Comm_rank(merged, &remote_rank));
  CHECK_EQ(remote_rank, peer);
  OK(MPI_Comm_free(&merged));
}

static void rooted(MPI_Comm inter) {
  const int root = rank == 0 ? MPI_ROOT : 0, mine = 10 + rank, one = 1, at = 0;
  int got[6] = {rank};
  if (COLLECTIVE(inter, Bcast, Ibcast, &got[0], 1, MPI_INT, root)) CHECK_EQ(got[0], 0);
  if (COLLECTIVE(inter, Gather, Igather, &mine, 1, MPI_INT, &got[1], 1, MPI_INT, root))
    CHECK_EQ(got[1], rank == 0 ? 11 : 0);
  if (COLLECTIVE(inter, Gatherv, Igatherv, &mine, 1, MPI_INT, &got[2], &one, &at, MPI_INT, root))
    CHECK_EQ(got[2], rank == 0 ? 11 : 0);
  if (COLLECTIVE(inter, Scatter, Iscatter, &mine, 1, MPI_INT, &got[3], 1, MPI_INT, root))
    CHECK_EQ(got[3], rank == 0 ? 0 : 10);
  if (COLLECTIVE(inter, Scatterv, Iscatterv, &mine, &one, &at, MPI_INT, &got[4], 1, MPI_INT, root))
    CHECK_EQ(got[4], rank == 0 ? 0 : 10);
  if (COLLECTIVE(inter, Reduce, Ireduce, &mine, &got[5], 1, MPI_INT, MPI_SUM, root))
    CHECK_EQ(got[5], rank == 0 ? 11 : 0);
}

static void rootless(MPI_Comm inter) {
  const int mine = 10 + rank, one = 1, at = 0;
  const MPI_Datatype *type = READ_ONLY(MPI_Datatype, MPI_INT);
  int got[2] = {0};
  if (COLLECTIVE(inter, Allreduce, Iallreduce, &mine, &got[0], 1, MPI_INT, MPI_SUM))
    CHECK_EQ(got[0], 10 + peer);
  if (COLLECTIVE(inter, Alltoallw, Ialltoallw, &mine, &one, &at, type, &got[1], &one, &at, type))
    CHECK_EQ(got[1], 10 + peer);
}

int main(void) {
  MPI_Comm inter;
  start();
  record_errors();
  OK(MPI_Intercomm_create(MPI_COMM_SELF, 0, MPI_COMM_WORLD, peer, 5, &inter));
  record_errors_of(inter);
  queries(inter);
  for (form = BLOCKING; form < FORMS; form++) {
    rooted(inter);
    rootless(inter);
  }
  OK(MPI_Comm_free(&inter));
  return finish();
}
