/* Spawning, and collectives between the two parents and their one child. */
#include "collective.h"
#include "guarded.h"

/* The arrays are as long as the remote group: one element in a parent, two in the child. */
static void unequal_groups(MPI_Comm family, bool is_child) {
  const MPI_Datatype *types =
      is_child ? READ_ONLY(MPI_Datatype, MPI_INT, MPI_INT) : READ_ONLY(MPI_Datatype, MPI_INT);
  const int sent[] = {is_child ? 20 : rank, 21}, ones[] = {1, 1}, bytes[] = {0, sizeof(int)};
  const int root = is_child ? 1 : rank == 1 ? MPI_ROOT : MPI_PROC_NULL;
  for (form = BLOCKING; form <= NONBLOCKING; form++) {
    int got[] = {-1, -1}, value = is_child ? -1 : 30 + rank;
    COLLECTIVE(family, Alltoallw, Ialltoallw, sent, ones, bytes, types, got, ones, bytes, types);
    CHECK_INTS(got, is_child ? 0 : 20 + rank, is_child ? 1 : -1);
    COLLECTIVE(family, Bcast, Ibcast, &value, 1, MPI_INT, root);
    CHECK_EQ(value, is_child ? 31 : 30 + rank);
  }
}

/* Reports its last argument, its library and how its checks went. */
static int child(MPI_Comm parent, const char *argument) {
  char report[MPI_MAX_LIBRARY_VERSION_STRING];
  int length;
  unequal_groups(parent, true);
  OK(MPI_Get_library_version(report, &length));
  OK(MPI_Bcast(report, sizeof report, MPI_CHAR, MPI_ROOT, parent));
  snprintf(report, sizeof report, "%s, %d failed", argument, failed_checks);
  OK(MPI_Bcast(report, sizeof report, MPI_CHAR, MPI_ROOT, parent));
  OK(MPI_Comm_disconnect(&parent));
  return MPI_Finalize();
}

static void meet_child(MPI_Comm family, const char *want_argument) {
  char report[MPI_MAX_LIBRARY_VERSION_STRING], want[MPI_MAX_LIBRARY_VERSION_STRING];
  int length;
  unequal_groups(family, false);
  OK(MPI_Get_library_version(want, &length));
  OK(MPI_Bcast(report, sizeof report, MPI_CHAR, 0, family));
  CHECK_STR(report, want);
  snprintf(want, sizeof want, "%s, 0 failed", want_argument);
  OK(MPI_Bcast(report, sizeof report, MPI_CHAR, 0, family));
  CHECK_STR(report, want);
  OK(MPI_Comm_disconnect(&family));
  CHECK(family == MPI_COMM_NULL);
}

/* Off the root, what describes the children is ignored. */
static void parent(char *program) {
  MPI_Comm family;
  int code = -1;
  if (OK(MPI_Comm_spawn(program, (char *[]){"two words", NULL}, 1, MPI_INFO_NULL, 0, MPI_COMM_WORLD,
                        &family, &code))) {
    CHECK_EQ(code, MPI_SUCCESS);
    meet_child(family, "two words");
  }
  if (rank == 0)
    code = MPI_Comm_spawn_multiple(1, &program, MPI_ARGVS_NULL, (int[]){1},
                                   READ_ONLY(MPI_Info, MPI_INFO_NULL), 0, MPI_COMM_WORLD, &family,
                                   MPI_ERRCODES_IGNORE);
  else
    code = MPI_Comm_spawn_multiple(1000, JUNK, JUNK, JUNK, JUNK, 0, MPI_COMM_WORLD, &family,
                                   MPI_ERRCODES_IGNORE);
  if (OK(code)) meet_child(family, program);
}

int main(int argc, char **argv) {
  MPI_Comm parents;
  MPI_Init(&argc, &argv);
  OK(MPI_Comm_get_parent(&parents));
  if (parents != MPI_COMM_NULL) return child(parents, argv[argc - 1]);
  join_test();
  if (lacks_dynamic_processes())
    FAILS(MPI_Comm_spawn(argv[0], MPI_ARGV_NULL, 1, MPI_INFO_NULL, 0, MPI_COMM_WORLD, &parents,
                         MPI_ERRCODES_IGNORE),
          MPI_ERR_OTHER);
  else
    parent(argv[0]);
  return finish();
}
