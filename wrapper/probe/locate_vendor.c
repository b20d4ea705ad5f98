/* Runs while a wrapper is built. Prints a header that says which file the vendor's library is, so
 * that the trampoline can tell when another one takes its place. With an argument, prints only the
 * file's folder. */
#include <dlfcn.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(int argc, char **argv) {
  (void)argv;
  int version = 0, subversion = 0;
  Dl_info library;
  if (MPI_Get_version(&version, &subversion) != MPI_SUCCESS ||
      !dladdr(dlsym(RTLD_NEXT, "MPI_Init"), &library)) {
    fputs("This MPI has no shared library, which a wrapper needs.\n", stderr);
    return EXIT_FAILURE;
  }
  if (dlsym(RTLD_NEXT, "mpitrampoline_init")) {
    fputs("This is a trampoline's own mpicc. Give that of the MPI to be wrapped.\n", stderr);
    return EXIT_FAILURE;
  }
  /* The file's own name stays a link, so that it survives an upgrade of the vendor's package. */
  const char *file = strrchr(library.dli_fname, '/');
  char *given = file ? strndup(library.dli_fname, (size_t)(file - library.dli_fname)) : NULL;
  char *folder = realpath(given ? given : ".", NULL);
  free(given);
  if (!folder) {
    perror(library.dli_fname);
    return EXIT_FAILURE;
  }
  if (argc > 1) {
    puts(folder);
  } else {
    fputs("#define VENDOR_LIBRARY \"", stdout);
    for (const char *c = folder; *c; c++) printf("\\%03o", (unsigned char)*c);
    printf("/%s\"\n", file ? file + 1 : library.dli_fname);
  }
  free(folder);
  return EXIT_SUCCESS;
}
