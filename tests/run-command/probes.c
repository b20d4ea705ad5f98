/* Tells its MPI's family as programs do, and prints that if all ways agree. Then it lists each
 * hwloc that is mapped. */
#define _GNU_SOURCE 1
#include <dlfcn.h>
#include <mpi.h>
#include <stdio.h>
#include <string.h>

/* Every MPI library in the memory map must take this program's handles. */
static int check_mapped(const char *path) {
  void *library = dlopen(path, RTLD_LAZY);
  int (*comm_size)(MPI_Comm, int *) = (int (*)(MPI_Comm, int *))dlsym(library, "MPI_Comm_size");
  int size = 0;
  return library && comm_size && comm_size(MPI_COMM_WORLD, &size) == MPI_SUCCESS && size == 1;
}

int main(void) {
  int sound = 1;
  dlopen("libmpi.so.0", RTLD_LAZY | RTLD_GLOBAL); /* as Rmpi does */
  MPI_Init(NULL, NULL);
  const int open_mpi = dlsym(RTLD_DEFAULT, "ompi_mpi_init") != NULL;
  sound &= open_mpi == (dlsym(RTLD_DEFAULT, "ompi_mpi_comm_world") != NULL);
  sound &= open_mpi != (dlsym(RTLD_DEFAULT, "MPIR_Dup_fn") != NULL);
  FILE *maps = fopen("/proc/self/maps", "r");
  int has_own_name = 0;
  for (char line[4096]; maps && fgets(line, sizeof line, maps);) {
    char *path = strtok(strchr(line, '/') ? strchr(line, '/') : line, "\n");
    if (strstr(path, "/libhwloc")) puts(path);
    if (strstr(path, "/libmpi.so") || strstr(path, "/libmpich.so")) sound &= check_mapped(path);
    has_own_name |= strstr(path, open_mpi ? "/libmpi.so.40" : "/libmpich.so.12") != NULL;
  }
  if (maps) (void)fclose(maps);
  if (sound && has_own_name) printf("it is %s\n", open_mpi ? "openmpi" : "mpich");
  return MPI_Finalize();
}
