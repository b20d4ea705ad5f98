/* What openmpi.txt cannot say of Open MPI's interface. */
#ifndef FOREIGN_INTERFACE_H
#define FOREIGN_INTERFACE_H

#include <stdbool.h>
#include <stdint.h>

#define INTERFACE_NAME "Open MPI"
#define INTERFACE_IS_MPICH 0
#define HANDLES_ARE_OBJECTS 1
/* Beside MPI_Waitall, whether the calls on arrays set MPI_ERROR when they succeed. */
#define ALL_CALLS_SET_ERROR 1
/* So its programs compare what a function returns with MPI_ERR_TRUNCATE and the like. */
#define ERROR_CODES_ARE_CLASSES 1

/* The bits that mark the integer of a handle which is not predefined. Programs take a negative one
 * for "none". */
#define MADE_INTEGER 0x40000000U

/* In Fortran it is an array of integers, and has only their alignment. */
typedef struct __attribute__((packed, aligned(4))) {
  int MPI_SOURCE, MPI_TAG, MPI_ERROR;
  int cancelled;
  uint64_t bytes;
} foreign_status;

static inline uint64_t status_bytes(const foreign_status *status) { return status->bytes; }

static inline bool status_is_cancelled(const foreign_status *status) { return status->cancelled; }

static inline void set_status_hidden(foreign_status *status, uint64_t bytes, bool cancelled) {
  status->cancelled = cancelled;
  status->bytes = bytes;
}

#endif
