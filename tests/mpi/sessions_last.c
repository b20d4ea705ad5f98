/* The first session begins after MPI_Finalize. */
#include "sessions.h"

static int note_deletion(MPI_Comm comm, int keyval, void *deleted, void *state) {
  (void)comm, (void)keyval, (void)state;
  *(bool *)deleted = true;
  return MPI_SUCCESS;
}

int main(void) {
  bool deleted = false;
  int keyval;
  start();
  OK(MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, note_deletion, &keyval, NULL));
  OK(MPI_Comm_set_attr(MPI_COMM_SELF, keyval, &deleted));
  const bool restarts = sessions_are_provided();
  OK(MPI_Finalize());
  CHECK(deleted);
  CHECK_WORLD(1, 1);
  if (restarts) run_whole_session();
  return verdict();
}
