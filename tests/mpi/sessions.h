/* What the tests of sessions and buffers share. */
#ifndef TESTS_MPI_SESSIONS_H
#define TESTS_MPI_SESSIONS_H

#include "observing.h"

static inline bool sessions_are_provided(void) {
  return vendor_is("Open MPI v4") || vendor_is("MPICH Version: 3.") || vendor_is("Intel(R) MPI");
}

static inline MPI_Session open_session(void) {
  MPI_Session session = MPI_SESSION_NULL;
  OK(MPI_Session_init(MPI_INFO_NULL, MPI_ERRORS_RETURN, &session));
  return session;
}

/* Of both ranks. It sets `rank` and `peer`. */
static inline MPI_Comm comm_of_session(MPI_Session session, const char *tag) {
  MPI_Group group;
  MPI_Comm comm = MPI_COMM_NULL;
  OK(MPI_Group_from_session_pset(session, "mpi://WORLD", &group));
  OK(MPI_Comm_create_from_group(group, tag, MPI_INFO_NULL, MPI_ERRORS_RETURN, &comm));
  OK(MPI_Group_free(&group));
  OK(MPI_Comm_rank(comm, &rank));
  peer = 1 - rank;
  return comm;
}

static inline void check_sum_of_ranks(MPI_Comm comm) {
  int sum = 0;
  OK(MPI_Allreduce(&(int){rank + 1}, &sum, 1, MPI_INT, MPI_SUM, comm));
  CHECK_EQ(sum, 3);
}

static inline void run_whole_session(void) {
  MPI_Session session = open_session();
  MPI_Comm comm = comm_of_session(session, "whole");
  check_sum_of_ranks(comm);
  OK(MPI_Comm_free(&comm));
  OK(MPI_Session_finalize(&session));
}

#define CHECK_WORLD(initialized, finalized)                                                        \
  do {                                                                                             \
    int state[2] = {-1, -1};                                                                       \
    OK(MPI_Initialized(&state[0]));                                                                \
    OK(MPI_Finalized(&state[1]));                                                                  \
    CHECK_INTS(state, initialized, finalized);                                                     \
  } while (0)

#endif
