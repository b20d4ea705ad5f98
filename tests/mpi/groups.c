/* Group constructors, comparisons and the special ranks that come out of them. */
#include "check.h"
#include "guarded.h"

static MPI_Group world;

static int compare(MPI_Group a, MPI_Group b) {
  int result = -1;
  OK(MPI_Group_compare(a, b, &result));
  return result;
}

/* Checks the members by their ranks in the world, -1 standing for none, and frees the group. */
static void check_members(MPI_Group group, int first, int second) {
  int size = -1, members[] = {-1, -1};
  OK(MPI_Group_size(group, &size));
  if (CHECK(size >= 1 && size <= 2))
    OK(MPI_Group_translate_ranks(group, size, (int[]){0, 1}, world, members));
  CHECK_INTS(members, first, second);
  OK(MPI_Group_free(&group));
  CHECK(group == MPI_GROUP_NULL);
}

/* The strides -1 to -4 are also the values of special ranks, and must not be converted. */
static void ranges(void) {
  MPI_Group group;
  OK(MPI_Group_range_incl(world, 1, (int[][3]){{1, 0, -1}}, &group));
  CHECK_EQ(compare(group, world), MPI_SIMILAR);
  check_members(group, 1, 0);
  for (int stride = -2; stride >= -4; stride--) {
    OK(MPI_Group_range_incl(world, 1, (int[][3]){{1, 0, stride}}, &group));
    check_members(group, 1, -1);
    OK(MPI_Group_range_excl(world, 1, (int[][3]){{1, 0, stride}}, &group));
    check_members(group, 0, -1);
  }
}

static void set_operations(MPI_Group second) {
  MPI_Group group;
  OK(MPI_Group_excl(world, 1, (int[]){1}, &group));
  check_members(group, 0, -1);
  OK(MPI_Group_union(second, world, &group));
  check_members(group, 1, 0);
  OK(MPI_Group_intersection(world, second, &group));
  check_members(group, 1, -1);
  OK(MPI_Group_difference(world, second, &group));
  check_members(group, 0, -1);
  OK(MPI_Group_difference(world, world, &group));
  CHECK(group == MPI_GROUP_EMPTY);
  OK(MPI_Group_incl(world, 0, &rank, &group));
  CHECK(group == MPI_GROUP_EMPTY);
  CHECK_EQ(compare(world, world), MPI_IDENT);
  CHECK_EQ(compare(world, MPI_GROUP_EMPTY), MPI_UNEQUAL);
}

static void special_ranks(MPI_Group second) {
  int translated[3], mine;
  OK(MPI_Group_translate_ranks(world, 3, READ_ONLY(int, 0, MPI_PROC_NULL, 1), second, translated));
  CHECK_INTS(translated, MPI_UNDEFINED, MPI_PROC_NULL, 0);
  OK(MPI_Group_rank(second, &mine));
  CHECK_EQ(mine, rank == 1 ? 0 : MPI_UNDEFINED);
}

int main(void) {
  MPI_Group second;
  start();
  OK(MPI_Comm_group(MPI_COMM_WORLD, &world));
  OK(MPI_Group_incl(world, 1, (int[]){1}, &second));
  ranges();
  set_operations(second);
  special_ranks(second);
  OK(MPI_Group_free(&second));
  OK(MPI_Group_free(&world));
  return finish();
}
