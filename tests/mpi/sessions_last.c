/* The first session begins after MPI_Finalize. */
#include "sessions.h"

static int note_deletion(MPI_Comm comm, int keyval, void *deleted, void *state) {
  (void)comm, (void)keyval, (void)state;
  *(bool *)deleted = true;
  return MPI_SUCCESS;
}

static void join_groups_of_session(void) {
  MPI_Session session = open_session();
  MPI_Group all, own, other;
  MPI_Comm pair;
  int *limit = NULL, found = 0;
  OK(MPI_Group_from_session_pset(session, "mpi://WORLD", &all));
  OK(MPI_Group_incl(all, 1, &rank, &own));
  OK(MPI_Group_incl(all, 1, &peer, &other));
  OK(MPI_Intercomm_create_from_groups(own, 0, other, 0, "two", MPI_INFO_NULL, MPI_ERRORS_RETURN,
                                      &pair));
  OK(MPI_Comm_get_attr(pair, MPI_TAG_UB, (void *)&limit, &found));
  CHECK(found && *limit >= INT16_MAX);
  OK(MPI_Comm_free(&pair));
  OK(MPI_Group_free(&other));
  OK(MPI_Group_free(&own));
  OK(MPI_Group_free(&all));
  OK(MPI_Session_finalize(&session));
}

int main(void) {
  bool deleted = false;
  int keyval;
  start();
  OK(MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, note_deletion, &keyval, NULL));
  OK(MPI_Comm_set_attr(MPI_COMM_SELF, keyval, &deleted));
  OK(MPI_Finalize());
  CHECK(deleted);
  CHECK_WORLD(1, 1);
  run_whole_session();
  join_groups_of_session();
  return verdict();
}
