/* What one call holds while its arguments are converted: memory, datatypes and the first error. */
#ifndef WRAPPER_CALL_H
#define WRAPPER_CALL_H

#include "errors.h"

#pragma GCC visibility push(hidden)

struct block {
  struct block *next;
  MPI_Request request; /* these two are for lifetime.c */
  int position;
  max_align_t bytes[];
};

enum { MAX_CALL_DATATYPES = 3, CALL_SPACE = 512 };

struct call {
  struct site site;
  int error; /* already raised; the vendor is then not called */
  struct block *blocks;
  int datatype_count;
  MPI_Datatype datatypes[MAX_CALL_DATATYPES];
  size_t space_used;
  _Alignas(max_align_t) char space[CALL_SPACE];
};

/* With `starts_request`, the call's memory stays until that request is freed. */
static inline void call_begin(struct call *call, struct site site, bool starts_request) {
  call->site = site;
  call->error = MPI_SUCCESS;
  call->blocks = NULL;
  call->datatype_count = 0;
  call->space_used = starts_request ? CALL_SPACE : 0;
}

/* Null after an error, which it raises if memory runs out. A negative count is 0. */
void *call_allocate(struct call *call, MPI_Count count, size_t size);

/* Raises the error unless the call has failed already. */
COLD void call_fail(struct call *call, int abi_class, const char *reason);

void call_release(struct call *call, const MPI_Request *started);

/* Returns `code`. `request` is null, or where the vendor has put the request that it started. */
static inline int call_end(struct call *call, int code, const MPI_Request *request) {
  if (UNLIKELY(call->blocks || call->datatype_count))
    call_release(call, code == MPI_SUCCESS ? request : NULL);
  return code;
}

/* The lengths of a collective's arrays, and whether this process is its root. 0 after an error. */
int count_group(struct call *call, MPI_Comm comm);
int count_peers(struct call *call, MPI_Comm comm);
int count_sources(struct call *call, MPI_Comm comm);
int count_destinations(struct call *call, MPI_Comm comm);
bool is_root(struct call *call, MPI_Comm comm, int root);

/* lifetime.c: frees the blocks when the request is freed. */
void keep_until_freed(struct block *blocks, MPI_Request request);
void free_blocks(struct block *blocks);

#pragma GCC visibility pop

#endif
