/* MPI_IN_PLACE on either side. Arguments that the standard ignores are junk and must not be read.
 */
#include "collective.h"

#define WORLD(...) COLLECTIVE(MPI_COMM_WORLD, __VA_ARGS__)

static const int ones[] = {1, 1}, offsets[] = {0, 1}, bytes[] = {0, sizeof(int)};
static int data[2];
static MPI_Datatype junk_type;

/* Rank 0 holds {1, 2} and rank 1 holds {11, 12}. */
static int *fresh(void) {
  data[0] = 10 * rank + 1;
  data[1] = 10 * rank + 2;
  return data;
}

static void at_the_root(void) {
  if (WORLD(Gather, Igather, MPI_IN_PLACE, -1, junk_type, fresh(), 1, MPI_INT, 0))
    CHECK_INTS(data, 1, 11);
  if (WORLD(Gatherv, Igatherv, MPI_IN_PLACE, -1, junk_type, fresh(), ones, offsets, MPI_INT, 0))
    CHECK_INTS(data, 1, 11);
  if (WORLD(Scatter, Iscatter, fresh(), 1, MPI_INT, MPI_IN_PLACE, -1, junk_type, 0))
    CHECK_INTS(data, 1, 2);
  if (WORLD(Scatterv, Iscatterv, fresh(), ones, offsets, MPI_INT, MPI_IN_PLACE, -1, junk_type, 0))
    CHECK_INTS(data, 1, 2);
  if (WORLD(Reduce, Ireduce, MPI_IN_PLACE, fresh(), 2, MPI_INT, MPI_SUM, 0))
    CHECK_INTS(data, 12, 14);
}

static void off_the_root(void) {
  WORLD(Gather, Igather, fresh(), 1, MPI_INT, JUNK, -1, junk_type, 0);
  WORLD(Gatherv, Igatherv, fresh(), 1, MPI_INT, JUNK, JUNK, JUNK, junk_type, 0);
  if (WORLD(Scatter, Iscatter, JUNK, -1, junk_type, fresh(), 1, MPI_INT, 0))
    CHECK_INTS(data, 2, 12);
  if (WORLD(Scatterv, Iscatterv, JUNK, JUNK, JUNK, junk_type, fresh(), 1, MPI_INT, 0))
    CHECK_INTS(data, 2, 12);
  WORLD(Reduce, Ireduce, fresh(), JUNK, 2, MPI_INT, MPI_SUM, 0);
}

static void everywhere(void) {
  const MPI_Datatype types[] = {MPI_INT, MPI_INT};
  if (WORLD(Allgather, Iallgather, MPI_IN_PLACE, -1, junk_type, fresh(), 1, MPI_INT))
    CHECK_INTS(data, 1, 12);
  if (WORLD(Allgatherv, Iallgatherv, MPI_IN_PLACE, -1, junk_type, fresh(), ones, offsets, MPI_INT))
    CHECK_INTS(data, 1, 12);
  if (WORLD(Alltoall, Ialltoall, MPI_IN_PLACE, -1, junk_type, fresh(), 1, MPI_INT))
    CHECK_INTS(data, 1 + rank, 11 + rank);
  if (WORLD(Alltoallv, Ialltoallv, MPI_IN_PLACE, JUNK, JUNK, junk_type, fresh(), ones, offsets,
            MPI_INT))
    CHECK_INTS(data, 1 + rank, 11 + rank);
  if (WORLD(Alltoallw, Ialltoallw, MPI_IN_PLACE, JUNK, JUNK, JUNK, fresh(), ones, bytes, types))
    CHECK_INTS(data, 1 + rank, 11 + rank);
  if (WORLD(Allreduce, Iallreduce, MPI_IN_PLACE, fresh(), 2, MPI_INT, MPI_SUM))
    CHECK_INTS(data, 12, 14);
  if (WORLD(Reduce_scatter, Ireduce_scatter, MPI_IN_PLACE, fresh(), ones, MPI_INT, MPI_SUM))
    CHECK_INTS(data, 12 + 2 * rank);
  if (WORLD(Reduce_scatter_block, Ireduce_scatter_block, MPI_IN_PLACE, fresh(), 1, MPI_INT,
            MPI_SUM))
    CHECK_INTS(data, 12 + 2 * rank);
  if (WORLD(Scan, Iscan, MPI_IN_PLACE, fresh(), 1, MPI_INT, MPI_SUM))
    CHECK_INTS(data, rank ? 12 : 1);
  if (WORLD(Exscan, Iexscan, MPI_IN_PLACE, fresh(), 1, MPI_INT, MPI_SUM) && rank == 1)
    CHECK_INTS(data, 1);
}

int main(void) {
  start();
  record_errors();
  for (form = BLOCKING; form < FORMS; form++) {
    junk_type = JUNK;
    if (vendor_defect(form != BLOCKING && (vendor_is("Open MPI") || vendor_is("MPICH Version: 3.")),
                      "nonblocking collectives read ignored datatypes"))
      junk_type = vendor_is("Open MPI") ? MPI_DATATYPE_NULL : MPI_INT;
    if (rank == 0)
      at_the_root();
    else
      off_the_root();
    everywhere();
  }
  return finish();
}
