#include "common.h"

struct common_mpi common_mpi;

int raise_no_memory(struct site site) {
  return common_mpi.raise(site, NO_MEMORY_CLASS, "no memory is left to convert the arguments");
}
