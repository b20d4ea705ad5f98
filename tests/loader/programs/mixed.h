/* mixed_main.c and mixed_library.c are compiled with different kinds of handle. */
#ifndef MIXED_H
#define MIXED_H

#include <mpi.h>

struct handles {
  MPI_Comm world, null_comm, copy;
  MPI_Datatype type, null_type;
  MPI_Op op;
  MPI_Request null_request;
  int invalid_keyval, keyval;
};

#define PREDEFINED_HANDLES                                                                         \
  {                                                                                                \
    .world = MPI_COMM_WORLD, .null_comm = MPI_COMM_NULL, .type = MPI_INT,                          \
    .null_type = MPI_DATATYPE_NULL, .op = MPI_SUM, .null_request = MPI_REQUEST_NULL,               \
    .invalid_keyval = MPI_KEYVAL_INVALID                                                           \
  }

/* Compares the caller's handles with its own, uses them, and frees `copy` and `keyval`. */
void use_and_free(struct handles *theirs);

#endif
