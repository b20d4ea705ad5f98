/* MPI_ERRORS_ABORT as ordinary error handlers, one for each kind of object, made on first use. */
#include "provided.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#define ERRORS_ABORT PREDEFINED(MPI_Errhandler, ABI_ERRORS_ABORT)

static struct {
  NATIVE(Comm_set_errhandler);
  NATIVE(Comm_get_errhandler);
  NATIVE(Win_set_errhandler);
  NATIVE(Win_get_errhandler);
  NATIVE(File_set_errhandler);
  NATIVE(File_get_errhandler);
  NATIVE(Errhandler_free);
  NATIVE(Comm_create_from_group);
  NATIVE(Intercomm_create_from_groups);
  NATIVE(Session_init);
  NATIVE(Session_set_errhandler);
} native;

enum kind { FOR_COMM, FOR_WIN, FOR_FILE, KINDS };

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
    vendor.Error_string(code, text, &length);
  fprintf(stderr, "MPI_ERRORS_ABORT: %s\n", text);
  vendor.Abort(comm, EXIT_FAILURE);
}

static void abort_comm(MPI_Comm *comm, int *code, ...) { report_and_abort(*comm, *code); }

/* MPI gives no communicator for a window or a file. */
static void abort_win(MPI_Win *win, int *code, ...) {
  (void)win;
  report_and_abort(MPI_COMM_WORLD, *code);
}

static void abort_file(MPI_File *file, int *code, ...) {
  (void)file;
  report_and_abort(MPI_COMM_WORLD, *code);
}

static MPI_Errhandler to_vendor(MPI_Errhandler handler, enum kind kind) {
  if (handler != ERRORS_ABORT) return handler;
  pthread_mutex_lock(&lock);
  MPI_Errhandler *stand_in = &stand_ins[kind].handle;
  if (!stand_ins[kind].made) {
    int code = kind == FOR_COMM  ? vendor.Comm_create_errhandler(abort_comm, stand_in)
               : kind == FOR_WIN ? vendor.Win_create_errhandler(abort_win, stand_in)
                                 : vendor.File_create_errhandler(abort_file, stand_in);
    stand_ins[kind].made = code == MPI_SUCCESS;
  }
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
    code = native.Errhandler_free(handler);
    *handler = ERRORS_ABORT;
  }
  return code;
}

static int comm_set(MPI_Comm comm, MPI_Errhandler handler) {
  return native.Comm_set_errhandler(comm, to_vendor(handler, FOR_COMM));
}

static int comm_get(MPI_Comm comm, MPI_Errhandler *handler) {
  return from_vendor(native.Comm_get_errhandler(comm, handler), handler, FOR_COMM);
}

static int win_set(MPI_Win win, MPI_Errhandler handler) {
  return native.Win_set_errhandler(win, to_vendor(handler, FOR_WIN));
}

static int win_get(MPI_Win win, MPI_Errhandler *handler) {
  return from_vendor(native.Win_get_errhandler(win, handler), handler, FOR_WIN);
}

static int file_set(MPI_File file, MPI_Errhandler handler) {
  return native.File_set_errhandler(file, to_vendor(handler, FOR_FILE));
}

static int file_get(MPI_File file, MPI_Errhandler *handler) {
  return from_vendor(native.File_get_errhandler(file, handler), handler, FOR_FILE);
}

static int free_handler(MPI_Errhandler *handler) {
  if (!handler || *handler != ERRORS_ABORT) return native.Errhandler_free(handler);
  *handler = MPI_ERRHANDLER_NULL;
  return MPI_SUCCESS;
}

static int comm_from_group(MPI_Group group, const char *tag, MPI_Info info, MPI_Errhandler handler,
                           MPI_Comm *comm) {
  return native.Comm_create_from_group(group, tag, info, to_vendor(handler, FOR_COMM), comm);
}

static int intercomm_from_groups(MPI_Group local, int local_leader, MPI_Group remote,
                                 int remote_leader, const char *tag, MPI_Info info,
                                 MPI_Errhandler handler, MPI_Comm *comm) {
  return native.Intercomm_create_from_groups(local, local_leader, remote, remote_leader, tag, info,
                                             to_vendor(handler, FOR_COMM), comm);
}

/* A session has no communicator to abort. */
static MPI_Errhandler for_session(MPI_Errhandler handler) {
  return handler == ERRORS_ABORT ? MPI_ERRORS_ARE_FATAL : handler;
}

static int session_init(MPI_Info info, MPI_Errhandler handler, MPI_Session *session) {
  return native.Session_init(info, for_session(handler), session);
}

static int session_set(MPI_Session session, MPI_Errhandler handler) {
  return native.Session_set_errhandler(session, for_session(handler));
}

static bool vendor_can_abort(void) {
#ifdef MPICH
  /* MPICH 4.0 has the constant, but fails an assertion when it is used. */
  if (!vendor_knows_mpi_4_1) return false;
#endif
  return vendor_has_handle(ABI_ERRORS_ABORT);
}

void provide_errors_abort(void) {
  if (vendor_can_abort()) return;
  INTERCEPT(Comm_set_errhandler, comm_set);
  INTERCEPT(Comm_get_errhandler, comm_get);
  INTERCEPT(Win_set_errhandler, win_set);
  INTERCEPT(Win_get_errhandler, win_get);
  INTERCEPT(File_set_errhandler, file_set);
  INTERCEPT(File_get_errhandler, file_get);
  INTERCEPT(Errhandler_free, free_handler);
  INTERCEPT(Comm_create_from_group, comm_from_group);
  INTERCEPT(Intercomm_create_from_groups, intercomm_from_groups);
  INTERCEPT(Session_init, session_init);
  INTERCEPT(Session_set_errhandler, session_set);
}
