#include "errors.h"

#include <stdio.h>
#include <stdlib.h>

int refuse_extension(const char *name) {
  return finish(raise_error(ON_NOTHING(name), MPI_ERR_UNSUPPORTED_OPERATION,
                            "this extension of " INTERFACE_NAME " cannot be translated. Run the "
                            "program on an MPI that has it, with MPITRAMPOLINE_DIRECT=1."));
}

void stop(const char *message) {
  fprintf(stderr, "mpitrampoline: %s\n", message);
  exit(EXIT_FAILURE);
}
