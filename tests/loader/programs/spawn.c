/* Prints "ok" if a child that starts in another directory loads its parent's wrapper. */
#include <limits.h>
#include <link.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int find_wrapper(struct dl_phdr_info *object, size_t size, void *path) {
  (void)size;
  return strstr(object->dlpi_name, "/libwrapper.so") && realpath(object->dlpi_name, path);
}

int main(int argc, char **argv) {
  char own[PATH_MAX] = "";
  char childs[PATH_MAX] = "";
  MPI_Comm other = MPI_COMM_NULL;
  dl_iterate_phdr(find_wrapper, own);
  MPI_Init(&argc, &argv);
  MPI_Comm_get_parent(&other);
  if (other != MPI_COMM_NULL) {
    MPI_Send(own, PATH_MAX, MPI_CHAR, 0, 0, other);
  } else {
    MPI_Info info = MPI_INFO_NULL;
    MPI_Info_create(&info);
    MPI_Info_set(info, "wdir", "/");
    MPI_Comm_spawn(argv[0], MPI_ARGV_NULL, 1, info, 0, MPI_COMM_SELF, &other, MPI_ERRCODES_IGNORE);
    MPI_Info_free(&info);
    MPI_Recv(childs, PATH_MAX, MPI_CHAR, 0, 0, other, MPI_STATUS_IGNORE);
    if (*own && strcmp(own, childs) == 0)
      puts("ok");
    else
      printf("the parent has %s, the child %s\n", own, childs);
  }
  MPI_Comm_disconnect(&other);
  return MPI_Finalize();
}
