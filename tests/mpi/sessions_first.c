/* Sessions before, during and after the world model. */
#include "sessions.h"

#include <sys/wait.h>
#include <unistd.h>

/* It must not end its parent's MPI. */
static void fork_child_that_exits(void) {
  int status = -1;
  fflush(NULL);
  const pid_t child = fork();
  if (child == 0) exit(EXIT_SUCCESS);
  CHECK(waitpid(child, &status, 0) == child && status == 0);
}

int main(void) {
  const bool restarts = sessions_are_provided();
  MPI_Session held = restarts ? MPI_SESSION_NULL : open_session();
  run_whole_session();
  if (restarts) fork_child_that_exits();
  run_whole_session();
  CHECK_WORLD(0, 0);

  int provided = -1, is_main = 0;
  OK(MPI_Init_thread(NULL, NULL, MPI_THREAD_SERIALIZED, &provided));
  join_test();
  CHECK(provided == MPI_THREAD_MULTIPLE || !restarts); /* MPICH 5 keeps the first session's */
  OK(MPI_Is_thread_main(&is_main));
  CHECK(is_main);
  CHECK_WORLD(1, 0);
  check_sum_of_ranks(MPI_COMM_WORLD);
  run_whole_session();
  OK(MPI_Finalize());
  CHECK_WORLD(1, 1);

  if (restarts) run_whole_session();
  if (!restarts) OK(MPI_Session_finalize(&held));
  return verdict();
}
