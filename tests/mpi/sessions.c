/* The sessions model, without MPI_Init where the vendor has it. */
#include "guarded.h"
#include "unsupported.h"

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
  OK(MPI_Session_get_pset_info(session, "mpi://WORLD", &info));
  OK(MPI_Info_get_string(info, "mpi_size", &(int){sizeof size}, size, &flag));
  CHECK(flag && strcmp(size, "2") == 0);
  OK(MPI_Info_free(&info));
  OK(MPI_Session_get_info(session, &info));
  OK(MPI_Info_free(&info));
}

static void communicators(MPI_Session session) {
  MPI_Group world, me, other;
  MPI_Comm comm;
  int sum = 0;
  OK(MPI_Group_from_session_pset(session, "mpi://WORLD", &world));
  OK(MPI_Comm_create_from_group(world, "test", MPI_INFO_NULL, MPI_ERRORS_RETURN, &comm));
  OK(MPI_Comm_rank(comm, &rank));
  peer = 1 - rank;
  OK(MPI_Allreduce(&(int){rank + 1}, &sum, 1, MPI_INT, MPI_SUM, comm));
  CHECK_EQ(sum, 3);
  FAILS(MPI_Send(&sum, 1, MPI_INT, 9, 0, comm), MPI_ERR_RANK);
  OK(MPI_Comm_free(&comm));

  OK(MPI_Group_incl(world, 1, &rank, &me));
  OK(MPI_Group_incl(world, 1, &peer, &other));
  if (SUPPORTED(0, MPI_Intercomm_create_from_groups, me, 0, other, 0, "test", MPI_INFO_NULL,
                MPI_ERRORS_RETURN, &comm)) {
    OK(MPI_Allreduce(&rank, &sum, 1, MPI_INT, MPI_SUM, comm));
    CHECK_EQ(sum, peer);
    OK(MPI_Comm_free(&comm));
  }
  OK(MPI_Group_free(&other));
  OK(MPI_Group_free(&me));
  OK(MPI_Group_free(&world));
}

static void handlers(MPI_Session session) {
  MPI_Errhandler handler, got;
  OK(MPI_Session_create_errhandler(record_session_error, &handler));
  OK(MPI_Session_set_errhandler(session, handler));
  OK(MPI_Session_get_errhandler(session, &got));
  CHECK(got == handler);
  OK(MPI_Errhandler_free(&got));
  OK(MPI_Errhandler_free(&handler));
  OK(MPI_Session_call_errhandler(session, MPI_ERR_QUOTA));
  struct raised seen = take_raised();
  CHECK(seen.calls == 1 && seen.code == MPI_ERR_QUOTA && seen.object == (uintptr_t)session);
}

static void buffers(MPI_Session session) {
  static char buffer[MPI_BSEND_OVERHEAD];
  void *detached = NULL;
  int size = 0;
  MPI_Request request;
  SUPPORTED(session, MPI_Session_attach_buffer, session, buffer, sizeof buffer);
  SUPPORTED(session, MPI_Session_flush_buffer, session);
  if (SUPPORTED(session, MPI_Session_iflush_buffer, session, &request))
    OK(MPI_Wait(&request, MPI_STATUS_IGNORE));
  if (SUPPORTED(session, MPI_Session_detach_buffer, session, &detached, &size))
    CHECK(detached == buffer && size == sizeof buffer);
}

/* The constructors go to the handler that they are given, not to MPI_COMM_SELF's. */
static int without_sessions(void) {
  MPI_Group world;
  MPI_Comm comm;
  MPI_Init(NULL, NULL);
  OK(MPI_Comm_rank(MPI_COMM_WORLD, &rank));
  OK(MPI_Comm_group(MPI_COMM_WORLD, &world));
  if (SUPPORTED(0, MPI_Comm_create_from_group, world, "test", MPI_INFO_NULL, MPI_ERRORS_RETURN,
                &comm))
    OK(MPI_Comm_free(&comm));
  OK(MPI_Group_free(&world));
  return finish();
}

int main(void) {
  MPI_Session session;
  if (!SUPPORTED(0, MPI_Session_init, MPI_INFO_NULL, MPI_ERRORS_RETURN, &session))
    return without_sessions();
  CHECK(MPI_Session_fromint(MPI_Session_toint(session)) == session);
  communicators(session);
  process_sets(session);
  handlers(session);
  buffers(session);
  OK(MPI_Session_finalize(&session));
  CHECK(session == MPI_SESSION_NULL);
  return verdict();
}
