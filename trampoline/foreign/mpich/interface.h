/* What mpich.txt cannot say of MPICH's interface. */
#ifndef FOREIGN_INTERFACE_H
#define FOREIGN_INTERFACE_H

#include <stdbool.h>
#include <stdint.h>

#define INTERFACE_NAME "MPICH"
#define INTERFACE_IS_MPICH 1
#define HANDLES_ARE_OBJECTS 0
/* Beside MPI_Waitall, whether the calls on arrays set MPI_ERROR when they succeed. */
#define ALL_CALLS_SET_ERROR 0
#define ERROR_CODES_ARE_CLASSES 0

/* The bits that mark the integer of a handle which is not predefined. */
#define MADE_INTEGER 0xc0000000U

typedef struct {
  uint32_t low_bytes;
  uint32_t high_bytes_and_cancelled;
  int MPI_SOURCE, MPI_TAG, MPI_ERROR;
} foreign_status;

static inline uint64_t status_bytes(const foreign_status *status) {
  return (uint64_t)(status->high_bytes_and_cancelled >> 1) << 32 | status->low_bytes;
}

static inline bool status_is_cancelled(const foreign_status *status) {
  return status->high_bytes_and_cancelled & 1;
}

static inline void set_status_hidden(foreign_status *status, uint64_t bytes, bool cancelled) {
  status->low_bytes = (uint32_t)bytes;
  status->high_bytes_and_cancelled = (uint32_t)(bytes >> 32) * 2 + cancelled;
}

#endif
