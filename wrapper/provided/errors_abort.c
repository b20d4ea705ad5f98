/* MPI_ERRORS_ABORT as ordinary error handlers, one for each kind of object, made on first use. */
#include "provided.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#define ERRORS_ABORT PREDEFINED(MPI_Errhandler, ABI_ERRORS_ABORT)

static struct functions below;

enum kind { FOR_COMM, FOR_WIN, FOR_FILE, FOR_SESSION, KINDS };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct {
  bool made;
  MPI_Errhandler handle;
} stand_ins[KINDS];

static void report_and_abort(MPI_Comm comm, int code) {
  char text[ABI_MAX_ERROR_STRING + MPI_MAX_ERROR_STRING] = "";
  int length;
  if (own_error_class(error_from_vendor(code)))
    own_error_text(error_from_vendor(code), text);
  else
    mpi.Error_string(code, text, &length);
  fprintf(stderr, "mpitrampoline: MPI_ERRORS_ABORT: %s\n", text);
  mpi.Abort(comm, EXIT_FAILURE);
}

static void abort_comm(MPI_Comm *comm, int *code, ...) { report_and_abort(*comm, *code); }

/* MPI gives no communicator for a window, a file or a session. */
static void abort_win(MPI_Win *win, int *code, ...) {
  (void)win;
  report_and_abort(MPI_COMM_WORLD, *code);
}

static void abort_file(MPI_File *file, int *code, ...) {
  (void)file;
  report_and_abort(MPI_COMM_WORLD, *code);
}

static void abort_session(MPI_Session *session, int *code, ...) {
  (void)session;
  report_and_abort(MPI_COMM_WORLD, *code);
}

static int make_stand_in(enum kind kind, MPI_Errhandler *made) {
  switch (kind) {
  case FOR_COMM: return mpi.Comm_create_errhandler(abort_comm, made);
  case FOR_WIN: return mpi.Win_create_errhandler(abort_win, made);
  case FOR_FILE: return mpi.File_create_errhandler(abort_file, made);
  default: return mpi.Session_create_errhandler(abort_session, made);
  }
}

static MPI_Errhandler to_vendor(MPI_Errhandler handler, enum kind kind) {
  if (handler != ERRORS_ABORT) return handler;
  pthread_mutex_lock(&lock);
  MPI_Errhandler *stand_in = &stand_ins[kind].handle;
  if (!stand_ins[kind].made) stand_ins[kind].made = make_stand_in(kind, stand_in) == MPI_SUCCESS;
  handler = stand_ins[kind].made ? *stand_in : MPI_ERRORS_ARE_FATAL;
  pthread_mutex_unlock(&lock);
  return handler;
}

static int from_vendor(int code, MPI_Errhandler *handler, enum kind kind) {
  if (code != MPI_SUCCESS) return code;
  pthread_mutex_lock(&lock);
  bool is_stand_in = stand_ins[kind].made && *handler == stand_ins[kind].handle;
  pthread_mutex_unlock(&lock);
  if (is_stand_in) {
    code = below.Errhandler_free(handler);
    *handler = ERRORS_ABORT;
  }
  return code;
}

static int comm_set(MPI_Comm comm, MPI_Errhandler handler) {
  return below.Comm_set_errhandler(comm, to_vendor(handler, FOR_COMM));
}

static int comm_get(MPI_Comm comm, MPI_Errhandler *handler) {
  return from_vendor(below.Comm_get_errhandler(comm, handler), handler, FOR_COMM);
}

static int win_set(MPI_Win win, MPI_Errhandler handler) {
  return below.Win_set_errhandler(win, to_vendor(handler, FOR_WIN));
}

static int win_get(MPI_Win win, MPI_Errhandler *handler) {
  return from_vendor(below.Win_get_errhandler(win, handler), handler, FOR_WIN);
}

static int file_set(MPI_File file, MPI_Errhandler handler) {
  return below.File_set_errhandler(file, to_vendor(handler, FOR_FILE));
}

static int file_get(MPI_File file, MPI_Errhandler *handler) {
  return from_vendor(below.File_get_errhandler(file, handler), handler, FOR_FILE);
}

static int free_handler(MPI_Errhandler *handler) {
  if (!handler || *handler != ERRORS_ABORT) return below.Errhandler_free(handler);
  *handler = MPI_ERRHANDLER_NULL;
  return MPI_SUCCESS;
}

static int comm_from_group(MPI_Group group, const char *tag, MPI_Info info, MPI_Errhandler handler,
                           MPI_Comm *comm) {
  return below.Comm_create_from_group(group, tag, info, to_vendor(handler, FOR_COMM), comm);
}

static int intercomm_from_groups(MPI_Group local, int local_leader, MPI_Group remote,
                                 int remote_leader, const char *tag, MPI_Info info,
                                 MPI_Errhandler handler, MPI_Comm *comm) {
  return below.Intercomm_create_from_groups(local, local_leader, remote, remote_leader, tag, info,
                                            to_vendor(handler, FOR_COMM), comm);
}

static int session_set(MPI_Session session, MPI_Errhandler handler) {
  return below.Session_set_errhandler(session, to_vendor(handler, FOR_SESSION));
}

static int session_get(MPI_Session session, MPI_Errhandler *handler) {
  return from_vendor(below.Session_get_errhandler(session, handler), handler, FOR_SESSION);
}

/* The vendor can make no handler before its first session. */
static int session_init(MPI_Info info, MPI_Errhandler handler, MPI_Session *session) {
  if (handler != ERRORS_ABORT) return below.Session_init(info, handler, session);
  const int code = below.Session_init(info, MPI_ERRORS_ARE_FATAL, session);
  return code == MPI_SUCCESS ? session_set(*session, handler) : code;
}

void provide_errors_abort(void) {
  if (vendor_has_handle(ABI_ERRORS_ABORT)) return;
  AMEND(Comm_set_errhandler, comm_set);
  AMEND(Comm_get_errhandler, comm_get);
  AMEND(Win_set_errhandler, win_set);
  AMEND(Win_get_errhandler, win_get);
  AMEND(File_set_errhandler, file_set);
  AMEND(File_get_errhandler, file_get);
  AMEND(Errhandler_free, free_handler);
  AMEND(Comm_create_from_group, comm_from_group);
  AMEND(Intercomm_create_from_groups, intercomm_from_groups);
  AMEND(Session_init, session_init);
  AMEND(Session_set_errhandler, session_set);
  AMEND(Session_get_errhandler, session_get);
}
