/* Prints its place in the job and its MPI. With "spawn", a spawned copy does so too. With a longer
 * command line, rank 0 runs that as a child. */
#include <mpi.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>

extern char **environ;

static int run_child(char **command) {
  pid_t child = 0;
  int status = 1;
  if (posix_spawnp(&child, command[0], NULL, NULL, command, environ) == 0)
    waitpid(child, &status, 0);
  return status != 0;
}

int main(int argc, char **argv) {
  static char version[MPI_MAX_LIBRARY_VERSION_STRING];
  int length = 0;
  int rank = 0;
  int size = 0;
  MPI_Comm parent = MPI_COMM_NULL;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  MPI_Comm_get_parent(&parent);
  MPI_Get_library_version(version, &length);
  for (char *end = strchr(version, '\n'); end; end = strchr(end, '\n')) *end = ' ';
  char line[256];
  (void)snprintf(line, sizeof line, "%s %d of %d: %.160s\n",
                 parent == MPI_COMM_NULL ? "rank" : "child", rank, size, version);
  (void)fputs(line, stdout);
  (void)fflush(stdout);

  int failed = argc > 2 && rank == 0 && run_child(argv + 1);
  MPI_Comm other = parent;
  if (argc == 2 && strcmp(argv[1], "spawn") == 0)
    MPI_Comm_spawn(argv[0], MPI_ARGV_NULL, 1, MPI_INFO_NULL, 0, MPI_COMM_WORLD, &other,
                   MPI_ERRCODES_IGNORE);
  if (other != MPI_COMM_NULL) MPI_Comm_disconnect(&other);
  MPI_Finalize();
  return failed;
}
