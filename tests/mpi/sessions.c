/* The sessions model without MPI_Init. */
#include "sessions.h"
#include "guarded.h"

static void record_session_error(MPI_Session *session, int *code, ...) {
  record_raised((uintptr_t)*session, *code);
}

static void process_sets(MPI_Session session) {
  int count = 0, length, flag;
  bool has_world = false;
  char size[8];
  MPI_Info info;
  OK(MPI_Session_get_num_psets(session, MPI_INFO_NULL, &count));
  for (int i = 0; i < count; i++) {
    length = 0;
    OK(MPI_Session_get_nth_pset(session, MPI_INFO_NULL, i, &length, size));
    char *name = guarded(length);
    OK(MPI_Session_get_nth_pset(session, MPI_INFO_NULL, i, &length, name));
    has_world |= strcmp(name, "mpi://WORLD") == 0;
  }
  CHECK(has_world);
  /* With the handler that MPI_Session_init was given. */
  FAILS(MPI_Session_get_nth_pset(session, MPI_INFO_NULL, count, &(int){0}, size), MPI_ERR_ARG);
  FAILS(MPI_Session_get_nth_pset(session, MPI_INFO_NULL, -1, &(int){0}, size), MPI_ERR_ARG);
  if (!vendor_defect(vendor_is("Open MPI v5"), "an unknown process set has an info"))
    FAILS(MPI_Session_get_pset_info(session, "mpi://NONE", &info), MPI_ERR_ARG);
  OK(MPI_Session_get_pset_info(session, "mpi://WORLD", &info));
  OK(MPI_Info_get_string(info, "mpi_size", &(int){sizeof size}, size, &flag));
  CHECK(flag && strcmp(size, "2") == 0);
  OK(MPI_Info_free(&info));
  OK(MPI_Session_get_info(session, &info));
  OK(MPI_Info_free(&info));
}

static void communicators(MPI_Session session) {
  MPI_Group world, me, other;
  MPI_Comm comm = comm_of_session(session, "test");
  int sum = 0;
  check_sum_of_ranks(comm);
  FAILS(MPI_Send(&sum, 1, MPI_INT, 9, 0, comm), MPI_ERR_RANK);
  OK(MPI_Comm_group(comm, &world));
  OK(MPI_Comm_free(&comm));

  OK(MPI_Group_incl(world, 1, &rank, &me));
  OK(MPI_Group_incl(world, 1, &peer, &other));
  OK(MPI_Intercomm_create_from_groups(me, 0, other, 0, "test", MPI_INFO_NULL, MPI_ERRORS_RETURN,
                                      &comm));
  OK(MPI_Allreduce(&rank, &sum, 1, MPI_INT, MPI_SUM, comm));
  CHECK_EQ(sum, peer);
  OK(MPI_Comm_free(&comm));
  /* Only the group's processes take part. */
  if (rank == 1) {
    OK(MPI_Comm_create_from_group(me, "alone", MPI_INFO_NULL, MPI_ERRORS_RETURN, &comm));
    OK(MPI_Comm_size(comm, &sum));
    CHECK_EQ(sum, 1);
    OK(MPI_Comm_free(&comm));
  }
  OK(MPI_Group_free(&other));
  OK(MPI_Group_free(&me));
  OK(MPI_Group_free(&world));
}

static void handlers(MPI_Session session) {
  MPI_Errhandler handler, got;
  OK(MPI_Session_create_errhandler(record_session_error, &handler));
  CHECK(MPI_Errhandler_f2c(MPI_Errhandler_c2f(handler)) == handler);
  OK(MPI_Session_set_errhandler(session, handler));
  OK(MPI_Session_get_errhandler(session, &got));
  CHECK(got == handler);
  OK(MPI_Errhandler_free(&got));
  OK(MPI_Errhandler_free(&handler));
  OK(MPI_Session_call_errhandler(session, MPI_ERR_QUOTA));
  struct raised seen = take_raised();
  CHECK(seen.calls == 1 && seen.code == MPI_ERR_QUOTA && seen.object == (uintptr_t)session);

  const MPI_Errhandler predefined[] = {MPI_ERRORS_ARE_FATAL, MPI_ERRORS_ABORT, MPI_ERRORS_RETURN};
  for (int i = 0; i < 99; i++) {
    OK(MPI_Session_set_errhandler(session, predefined[i % 3]));
    OK(MPI_Session_get_errhandler(session, &got));
    CHECK(got == predefined[i % 3]);
    OK(MPI_Errhandler_free(&got));
  }
}

static void check_raised_once(int code, int class, int line) {
  const struct raised seen = take_raised();
  check_class(code, class, "the call", __FILE__, line);
  check_true(seen.calls == 1 && seen.code == code, "its handler ran once", __FILE__, line);
}
#define RAISES(call, class) check_raised_once(call, class, __LINE__)

static void bad_arguments_of_sessions(MPI_Errhandler handler, MPI_Errhandler for_comms) {
  MPI_Session session;
  MPI_Group group;
  MPI_Info info;
  char name[4];
  int length = sizeof name;
  RAISES(MPI_Session_init(MPI_INFO_NULL, handler, NULL), MPI_ERR_ARG);
  OK(MPI_Session_init(MPI_INFO_NULL, handler, &session));
  RAISES(MPI_Session_get_nth_pset(session, MPI_INFO_NULL, 2, &length, name), MPI_ERR_ARG);
  RAISES(MPI_Session_get_pset_info(session, "mpi://NONE", &info), MPI_ERR_ARG);
  RAISES(MPI_Group_from_session_pset(session, "", &group), MPI_ERR_ARG);
  RAISES(MPI_Session_get_num_psets(session, MPI_INFO_NULL, NULL), MPI_ERR_ARG);
  RAISES(MPI_Session_set_errhandler(session, for_comms), MPI_ERR_ARG);
  OK(MPI_Session_get_nth_pset(session, MPI_INFO_NULL, 0, &length, name));
  CHECK(length == sizeof "mpi://WORLD" && strcmp(name, "mpi") == 0);
  OK(MPI_Session_finalize(&session));
}

static void bad_arguments_of_constructors(MPI_Session session, MPI_Errhandler handler) {
  MPI_Group world, other;
  MPI_Comm comm;
  OK(MPI_Group_from_session_pset(session, "mpi://WORLD", &world));
  OK(MPI_Group_incl(world, 1, &peer, &other));
  RAISES(MPI_Comm_create_from_group(other, "", MPI_INFO_NULL, handler, &comm), MPI_ERR_GROUP);
  RAISES(MPI_Comm_create_from_group(MPI_GROUP_NULL, "", MPI_INFO_NULL, handler, &comm),
         MPI_ERR_GROUP);
  RAISES(MPI_Comm_create_from_group(world, NULL, MPI_INFO_NULL, handler, &comm), MPI_ERR_ARG);
  RAISES(MPI_Intercomm_create_from_groups(world, 2, other, 0, "", MPI_INFO_NULL, handler, &comm),
         MPI_ERR_RANK);
  OK(MPI_Comm_create_from_group(MPI_GROUP_EMPTY, "", MPI_INFO_NULL, handler, &comm));
  CHECK(comm == MPI_COMM_NULL);
  OK(MPI_Intercomm_create_from_groups(world, 0, MPI_GROUP_EMPTY, 0, "", MPI_INFO_NULL, handler,
                                      &comm));
  CHECK(comm == MPI_COMM_NULL);
  OK(MPI_Group_free(&other));
  OK(MPI_Group_free(&world));
}

static void bad_arguments(MPI_Session session) {
  MPI_Errhandler for_sessions, for_comms;
  MPI_Comm comm = comm_of_session(session, "bad");
  OK(MPI_Session_create_errhandler(record_session_error, &for_sessions));
  OK(MPI_Comm_create_errhandler(record_comm_error, &for_comms));
  FAILS(MPI_Comm_set_errhandler(comm, for_sessions), MPI_ERR_ARG);
  bad_arguments_of_sessions(for_sessions, for_comms);
  bad_arguments_of_constructors(session, for_comms);
  OK(MPI_Errhandler_free(&for_comms));
  OK(MPI_Errhandler_free(&for_sessions));
  OK(MPI_Comm_free(&comm));
}

static MPI_Session last_session;

static void finish_at_exit(void) {
  OK(MPI_Session_finalize(&last_session));
  CHECK(last_session == MPI_SESSION_NULL);
  if (verdict() != EXIT_SUCCESS) _Exit(EXIT_FAILURE);
}

int main(void) {
  /* Registered first, so it runs after any handler of the library's. */
  if (sessions_are_provided()) atexit(finish_at_exit);
  MPI_Session session = last_session = open_session();
  CHECK(MPI_Session_fromint(MPI_Session_toint(session)) == session);
  communicators(session);
  process_sets(session);
  handlers(session);
  run_whole_session();
  CHECK_WORLD(0, 0);
  if (sessions_are_provided())
    bad_arguments(session);
  else
    finish_at_exit();
  return EXIT_SUCCESS;
}
