/* Error handlers get the program's handle and code, may call MPI, and outlive their own handle. */
#include "observing.h"

static void record_win_error(MPI_Win *win, int *code, ...) {
  record_raised((uintptr_t)*win, *code);
}
static void record_file_error(MPI_File *file, int *code, ...) {
  record_raised((uintptr_t)*file, *code);
}

static int size_seen_by_handler;

static void calling_mpi(MPI_Comm *comm, int *code, ...) {
  FAILS(*code, MPI_ERR_TAG);
  OK(MPI_Comm_size(*comm, &size_seen_by_handler));
}

#define CHECK_RAISED(handle, class)                                                                \
  do {                                                                                             \
    struct raised seen = take_raised();                                                            \
    CHECK_EQ(seen.calls, 1);                                                                       \
    CHECK(seen.object == (uintptr_t)(handle));                                                     \
    FAILS(seen.code, class);                                                                       \
  } while (0)

static void predefined_handlers(void) {
  const MPI_Errhandler handlers[] = {MPI_ERRORS_ARE_FATAL, MPI_ERRORS_ABORT, MPI_ERRORS_RETURN};
  for (int i = 0; i < LENGTH(handlers); i++) {
    MPI_Errhandler got;
    OK(MPI_Comm_set_errhandler(MPI_COMM_WORLD, handlers[i]));
    OK(MPI_Comm_get_errhandler(MPI_COMM_WORLD, &got));
    CHECK(got == handlers[i]);
    OK(MPI_Errhandler_free(&got));
    CHECK(got == MPI_ERRHANDLER_NULL);
  }
}

static void on_communicators(void) {
  MPI_Comm copy;
  int class, code;
  record_errors();
  OK(MPI_Comm_dup(MPI_COMM_WORLD, &copy));
  code = MPI_Send(&rank, 1, MPI_INT, 9, 0, MPI_COMM_WORLD);
  CHECK_EQ(code, after_handler(raised.code));
  CHECK_RAISED(MPI_COMM_WORLD, MPI_ERR_RANK);
  FAILS(MPI_Bcast(&code, 1, MPI_INT, 9, copy), after_handler(MPI_ERR_ROOT));
  CHECK_RAISED(copy, MPI_ERR_ROOT);
  OK(MPI_Comm_call_errhandler(MPI_COMM_SELF, MPI_ERR_QUOTA));
  CHECK_RAISED(MPI_COMM_SELF, MPI_ERR_QUOTA);
  OK(MPI_Add_error_class(&class));
  OK(MPI_Add_error_code(class, &code));
  OK(MPI_Comm_call_errhandler(copy, code));
  CHECK_EQ(raised.code, code);
  CHECK_RAISED(copy, class);

  MPI_Errhandler handler, got;
  OK(MPI_Comm_create_errhandler(calling_mpi, &handler));
  OK(MPI_Comm_set_errhandler(copy, handler));
  OK(MPI_Comm_get_errhandler(copy, &got));
  CHECK(got == handler);
  OK(MPI_Errhandler_free(&got));
  OK(MPI_Errhandler_free(&handler));
  FAILS(MPI_Send(&rank, 1, MPI_INT, peer, -9, copy), after_handler(MPI_ERR_TAG));
  CHECK(size_seen_by_handler == 2 && raised.calls == 0);
  OK(MPI_Comm_free(&copy));
}

static void on_windows(void) {
  MPI_Errhandler handler;
  MPI_Win win;
  void *base;
  OK(MPI_Win_allocate(8, 1, MPI_INFO_NULL, MPI_COMM_WORLD, &base, &win));
  OK(MPI_Win_get_errhandler(win, &handler));
  CHECK(handler == MPI_ERRORS_ARE_FATAL);
  OK(MPI_Win_create_errhandler(record_win_error, &handler));
  OK(MPI_Win_set_errhandler(win, handler));
  OK(MPI_Errhandler_free(&handler));
  FAILS(MPI_Put(&rank, 1, MPI_INT, 9, 0, 1, MPI_INT, win), after_handler(MPI_ERR_RANK));
  CHECK_RAISED(win, MPI_ERR_RANK);
  OK(MPI_Win_call_errhandler(win, MPI_ERR_RMA_SYNC));
  CHECK_RAISED(win, MPI_ERR_RMA_SYNC);
  OK(MPI_Win_free(&win));
}

static void on_files(void) {
  MPI_Errhandler handler;
  MPI_File file;
  OK(MPI_File_open(MPI_COMM_WORLD, "file", MPI_MODE_CREATE | MPI_MODE_RDWR, MPI_INFO_NULL, &file));
  OK(MPI_File_get_errhandler(file, &handler));
  CHECK(handler == MPI_ERRORS_RETURN);
  OK(MPI_File_create_errhandler(record_file_error, &handler));
  OK(MPI_File_set_errhandler(file, handler));
  OK(MPI_File_set_errhandler(MPI_FILE_NULL, handler));
  OK(MPI_Errhandler_free(&handler));
  FAILS(MPI_File_write(file, &rank, -1, MPI_INT, MPI_STATUS_IGNORE), after_handler(MPI_ERR_COUNT));
  CHECK_RAISED(file, MPI_ERR_COUNT);
  OK(MPI_File_call_errhandler(file, MPI_ERR_NO_SPACE));
  CHECK_RAISED(file, MPI_ERR_NO_SPACE);
  OK(MPI_File_close(&file));
  FAILS(MPI_File_open(MPI_COMM_SELF, "absent", MPI_MODE_RDONLY, MPI_INFO_NULL, &file),
        after_handler(MPI_ERR_NO_SUCH_FILE));
  CHECK_RAISED(MPI_FILE_NULL, MPI_ERR_NO_SUCH_FILE);
}

int main(void) {
  start();
  predefined_handlers();
  on_communicators();
  on_windows();
  on_files();
  return finish();
}
