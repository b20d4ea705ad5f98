/* Asks for the size of a datatype that Debian's MPIs lack, with every handler fatal. Each build
 * gets hold of it in one way only: BY_NAME, BY_INTEGER, BY_LOOKUP, or IN_MODULE, which opens a
 * build AS_MODULE. */
#include <dlfcn.h>
#include <mpi.h>
#include <stdio.h>

enum { STANDARD_COMPLEX4 = 0x2d3 };

static void print_size(MPI_Datatype datatype) {
  int size = -1;
  MPI_Type_size(datatype, &size);
  printf("size %d\n", size);
  fflush(stdout);
}

#ifdef AS_MODULE
__attribute__((constructor)) static void ask(void) { print_size(MPI_COMPLEX4); }
#else
int main(void) {
  MPI_Init(NULL, NULL);
  print_size(MPI_DOUBLE);
#if defined BY_INTEGER
  print_size(MPI_Type_fromint(STANDARD_COMPLEX4));
#elif defined BY_LOOKUP
  print_size(*(MPI_Datatype *)dlsym(dlopen(NULL, RTLD_NOW), "mpitrampoline_COMPLEX4"));
#elif defined IN_MODULE
  dlopen("./module.so", RTLD_NOW);
#else
  print_size(MPI_COMPLEX4);
#endif
  return MPI_Finalize();
}
#endif
