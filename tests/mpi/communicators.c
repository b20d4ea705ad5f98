/* Communicator constructors. Every output starts as junk, since all of a handle must be written. */
#include "check.h"

static MPI_Comm made;

static MPI_Comm *junk(void) { return memset(&made, 0xAA, sizeof(MPI_Comm)); }

static void check_made(int relation_to_world) {
  int result = -1, size = 0, sum = 0;
  OK(MPI_Comm_compare(made, MPI_COMM_WORLD, &result));
  CHECK_EQ(result, relation_to_world);
  CHECK(MPI_Comm_fromint(MPI_Comm_toint(made)) == made);
  OK(MPI_Comm_size(made, &size));
  OK(MPI_Allreduce(&(int){1}, &sum, 1, MPI_INT, MPI_SUM, made));
  CHECK_EQ(sum, size);
  OK(MPI_Comm_free(&made));
  CHECK(made == MPI_COMM_NULL);
}

static void duplicates(void) {
  int result;
  OK(MPI_Comm_compare(MPI_COMM_WORLD, MPI_COMM_WORLD, &result));
  CHECK_EQ(result, MPI_IDENT);
  OK(MPI_Comm_test_inter(MPI_COMM_WORLD, &result));
  CHECK(!result);
  OK(MPI_Comm_dup(MPI_COMM_WORLD, junk()));
  check_made(MPI_CONGRUENT);
  OK(MPI_Comm_dup_with_info(MPI_COMM_WORLD, MPI_INFO_NULL, junk()));
  check_made(MPI_CONGRUENT);
}

/* The vendor may write the new handle as late as the wait. */
static void nonblocking_duplicates(void) {
  MPI_Comm copies[4];
  MPI_Request requests[4];
  memset(copies, 0xAA, sizeof copies);
  for (int i = 0; i < 4; i += 2) {
    OK(MPI_Comm_idup(MPI_COMM_WORLD, &copies[i], &requests[i]));
    OK(MPI_Comm_idup_with_info(MPI_COMM_WORLD, MPI_INFO_NULL, &copies[i + 1], &requests[i + 1]));
  }
  OK(MPI_Waitall(4, requests, MPI_STATUSES_IGNORE));
  for (int i = 0; i < 4; i++) {
    made = copies[i];
    check_made(MPI_CONGRUENT);
  }
}

static void splits(void) {
  OK(MPI_Comm_split(MPI_COMM_WORLD, 0, -1 - rank, junk()));
  check_made(MPI_SIMILAR);
  OK(MPI_Comm_split(MPI_COMM_WORLD, rank == 0 ? 7 : MPI_UNDEFINED, 0, junk()));
  if (rank == 0)
    check_made(MPI_UNEQUAL);
  else
    CHECK(made == MPI_COMM_NULL);
  OK(MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, junk()));
  check_made(MPI_CONGRUENT);
  OK(MPI_Comm_split_type(MPI_COMM_WORLD, MPI_UNDEFINED, 0, MPI_INFO_NULL, junk()));
  CHECK(made == MPI_COMM_NULL);
}

static void from_groups(void) {
  MPI_Group world, reversed;
  OK(MPI_Comm_group(MPI_COMM_WORLD, &world));
  OK(MPI_Group_incl(world, 2, (int[]){1, 0}, &reversed));
  OK(MPI_Comm_create(MPI_COMM_WORLD, reversed, junk()));
  check_made(MPI_SIMILAR);
  OK(MPI_Comm_create_group(MPI_COMM_WORLD, reversed, 3, junk()));
  check_made(MPI_SIMILAR);
  OK(MPI_Comm_create(MPI_COMM_WORLD, MPI_GROUP_EMPTY, junk()));
  CHECK(made == MPI_COMM_NULL);
  OK(MPI_Group_free(&reversed));
  OK(MPI_Group_free(&world));
}

static void hints(void) {
  MPI_Info info;
  int keys = -1;
  OK(MPI_Comm_dup(MPI_COMM_WORLD, junk()));
  OK(MPI_Info_create(&info));
  OK(MPI_Info_set(info, "mpi_assert_no_any_tag", "true"));
  OK(MPI_Comm_set_info(made, info));
  OK(MPI_Info_free(&info));
  OK(MPI_Comm_get_info(made, &info));
  OK(MPI_Info_get_nkeys(info, &keys));
  CHECK(keys > 0);
  OK(MPI_Info_free(&info));
  check_made(MPI_CONGRUENT);
}

int main(void) {
  start();
  duplicates();
  nonblocking_duplicates();
  splits();
  from_groups();
  hints();
  return finish();
}
