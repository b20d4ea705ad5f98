/* Room for the converted arrays of a call that takes many requests. The program's own are never
 * converted in place: another thread may read a request there to cancel or complete it. */
#ifndef RUNTIME_REQUEST_ARRAYS_H
#define RUNTIME_REQUEST_ARRAYS_H

#include "runtime.h"

#include <stdlib.h>

enum { STACK_REQUESTS = 256 };

/* A local variable of the call. */
struct request_arrays {
  MPI_Request *requests; /* each is null unless it was asked for */
  MPI_Status *statuses;
  void *heap;
  MPI_Request request_space[STACK_REQUESTS];
  MPI_Status status_space[STACK_REQUESTS];
};

/* False if memory runs out, which the caller raises. Otherwise close_request_arrays must follow. */
static inline __attribute__((always_inline)) bool
open_request_arrays(struct request_arrays *arrays, int count, bool requests, bool statuses) {
  MPI_Request *request_space = arrays->request_space;
  MPI_Status *status_space = arrays->status_space;
  arrays->heap = NULL;
  if (UNLIKELY(count > STACK_REQUESTS) && (requests || statuses)) {
    const size_t status_count = statuses ? (size_t)count : 0;
    arrays->heap = status_space = malloc(status_count * sizeof(MPI_Status) +
                                         (requests ? (size_t)count * sizeof(MPI_Request) : 0));
    if (!arrays->heap) return false;
    request_space = (MPI_Request *)(status_space + status_count);
  }
  arrays->requests = requests ? request_space : NULL;
  arrays->statuses = statuses ? status_space : NULL;
  return true;
}

static inline void close_request_arrays(struct request_arrays *arrays) {
  if (UNLIKELY(arrays->heap)) free(arrays->heap);
}

#endif
