/* Makes an error under MPI_ERRORS_ABORT on a "comm", a "win", a "session" or a "file". */
#include <mpi.h>
#include <stdio.h>
#include <string.h>

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
  MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_RETURN);
  const int no_such_rank = 99;
  if (strcmp(argv[1], "comm") == 0) {
    MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_ABORT);
    MPI_Send(NULL, 0, MPI_INT, no_such_rank, 0, MPI_COMM_WORLD);
  } else if (strcmp(argv[1], "win") == 0) {
    MPI_Win win;
    void *base;
    MPI_Win_allocate(8, 1, MPI_INFO_NULL, MPI_COMM_WORLD, &base, &win);
    MPI_Win_set_errhandler(win, MPI_ERRORS_ABORT);
    MPI_Win_lock(MPI_LOCK_SHARED, no_such_rank, 0, win);
  } else if (strcmp(argv[1], "session") == 0) {
    MPI_Session session;
    MPI_Group group;
    MPI_Session_init(MPI_INFO_NULL, MPI_ERRORS_ABORT, &session);
    MPI_Group_from_session_pset(session, "no such set", &group);
  } else {
    MPI_File file;
    MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ABORT);
    MPI_File_open(MPI_COMM_WORLD, "no such file", MPI_MODE_RDONLY, MPI_INFO_NULL, &file);
  }
  puts("survived");
  return MPI_Finalize();
}
