/* Raises the errors that a converter finds itself, by the rules of MPI 5.0. The handler may call
 * MPI, and above the wrapper it may not return. */
#ifndef RUNTIME_RAISING_H
#define RUNTIME_RAISING_H

#include "runtime.h"

#pragma GCC visibility push(hidden)

/* Error classes as the standard ABI numbers them, for code that is compiled against any mpi.h. */
enum {
  BUFFER_CLASS = 1,
  COUNT_CLASS = 2,
  REQUEST_CLASS = 7,
  ARGUMENT_CLASS = 13,
  NO_MEMORY_CLASS = 39,
  UNSUPPORTED_CLASS = 55,
};

struct raised_error {
  struct site site;
  int abi_class;
  const char *reason;
  int code;       /* for the program's handler, and the result */
  int fatal_code; /* for MPI's own report */
  char text[512]; /* printed before that report */
};

/* Raises "FUNCTION: REASON" on the site's handler, and returns a code of the MPI below. Both
 * strings are literals, since they may be kept for good. */
COLD int raise_error(struct site site, int abi_class, const char *reason);
COLD int raise_no_memory(struct site site);

bool is_fatal_handler(MPI_Errhandler handler);
/* Whether MPI_Init has been called below, and MPI_Finalize has not. */
bool mpi_is_running(void);
/* The communicator whose handler sees an error that has no object. MPI must be running. */
MPI_Comm comm_of_objectless_errors(void);

#pragma GCC visibility pop

#endif
