/* Built with a vendor's own mpicc, as a program or a module. Prints its place in the job, how it is
 * served, and by which MPI. With arguments, it spawns as they say. With -DUSES=NAME, it also
 * imports that function. */
#define _GNU_SOURCE 1
#include <link.h>
#include <mpi.h>
#include <stdio.h>
#include <string.h>

#ifdef USES
#define QUOTED(name) #name
#define SYMBOL(name) QUOTED(name)
void imported_function(void) __asm__(SYMBOL(USES));
void never_called(void);
void never_called(void) { imported_function(); }
#endif

static int is_trampoline(struct dl_phdr_info *object, size_t size, void *unused) {
  (void)size, (void)unused;
  return strstr(object->dlpi_name, "/libtrampoline.so") != NULL;
}

static void print_place(const char *role, const char *argument) {
  static char version[MPI_MAX_LIBRARY_VERSION_STRING];
  int length = 0;
  int rank = 0;
  int size = 1;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Allreduce(MPI_IN_PLACE, &size, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
  MPI_Get_library_version(version, &length);
  const char *vendor = strstr(version, "Open MPI") ? "openmpi" : "mpich";
  const char *way = dl_iterate_phdr(is_trampoline, NULL) ? "translated" : "direct";
  printf("%s %d of %d: %s %s [%s]\n", role, rank, size, way, vendor, argument);
  (void)fflush(stdout);
}

/* one COMMAND [KEY VALUE], or two COMMAND */
static MPI_Comm spawn_children(char **words) {
  MPI_Comm children = MPI_COMM_NULL;
  MPI_Info info = MPI_INFO_NULL;
  char *arguments[] = {"a=b", NULL};
  int rank = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  if (words[2]) {
    MPI_Info_create(&info);
    MPI_Info_set(info, words[2], words[3]);
  }
  if (strcmp(words[0], "one") == 0)
    MPI_Comm_spawn(rank == 0 ? words[1] : NULL, arguments, 1, info, 0, MPI_COMM_WORLD, &children,
                   MPI_ERRCODES_IGNORE);
  else
    MPI_Comm_spawn_multiple(2, (char *[]){words[1], words[1]}, MPI_ARGVS_NULL, (int[]){1, 1},
                            (MPI_Info[]){info, info}, 0, MPI_COMM_WORLD, &children,
                            MPI_ERRCODES_IGNORE);
  if (info != MPI_INFO_NULL) MPI_Info_free(&info);
  return children;
}

int main(int argc, char **argv) {
  MPI_Comm other = MPI_COMM_NULL;
  MPI_Init(NULL, NULL);
  MPI_Comm_get_parent(&other);
  print_place(other == MPI_COMM_NULL ? "rank" : "child", argc > 1 ? argv[1] : "");
  if (other == MPI_COMM_NULL && argc > 2) other = spawn_children(argv + 1);
  if (other != MPI_COMM_NULL) MPI_Comm_disconnect(&other);
  return MPI_Finalize();
}
