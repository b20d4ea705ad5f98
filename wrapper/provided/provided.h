/* What a vendor lacks of MPI 5.0. Each function here is a layer: layers.c calls it once, while the
 * wrapper is bound and in one thread, and it fills its members of `mpi`.
 *
 * What a layer provides takes and gives the vendor's types and values. It may call all of `mpi`,
 * raises each error once, and may run in any thread. What it makes for itself lives in the memory
 * of its call or request, and goes with that. It waits for no peer while it holds a lock. */
#ifndef WRAPPER_PROVIDED_H
#define WRAPPER_PROVIDED_H

#include "../objects/infos.h"
#include "trampoline/runtime/request_layer.h"

#pragma GCC visibility push(hidden)

void match_large_vectors(void);
void provide_abi_queries(void);
void provide_bsend_buffers(void);
void provide_error_removal(void);
void provide_errors_abort(void);
void provide_flat_collectives(void);
void provide_gpu_queries(void);
void provide_group_constructors(void);
void provide_info_functions(void);
void provide_integer_forms(void);
void provide_large_callbacks(void);
void provide_large_constructors(void);
void provide_large_packing(void);
void provide_large_reductions(void);
void provide_large_vectors(void);
void provide_partitioned(void);
void provide_persistent_collectives(void); /* generated */
void provide_request_status(void);
void provide_sendrecv(void);
void provide_tool_events(void);
void provide_type_queries(void);

#pragma GCC visibility pop

static inline MPI_Count smaller_count(MPI_Count a, MPI_Count b) { return a < b ? a : b; }

/* The buffer may be MPI_BOTTOM or junk, on which pointer arithmetic is undefined. */
static inline void *element_at(const void *buffer, MPI_Count index, MPI_Count extent) {
  return (void *)((uintptr_t)buffer + (uintptr_t)index * (uintptr_t)extent);
}

#endif
