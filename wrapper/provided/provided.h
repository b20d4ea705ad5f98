/* The subjects of this folder. Each fills its members of `vendor`. */
#ifndef WRAPPER_PROVIDED_H
#define WRAPPER_PROVIDED_H

#include "../narrow.h"

#pragma GCC visibility push(hidden)

void provide_abi_queries(void);
void provide_bsend_buffers(void);
void provide_corrections(void);
void provide_error_removal(void);
void provide_errors_abort(void);
void provide_gpu_queries(void);
void provide_info_anytime(void);
void provide_info_functions(void);
void provide_large_callbacks(void);
void provide_large_constructors(void);
void provide_large_packing(void);
void provide_large_reductions(void);
void provide_request_status(void);
void provide_shared_query(void);
void provide_spawn_environment(void);
void provide_tool_events(void);
void provide_type_queries(void);

/* Whether the library has the functions of that version of MPI, and so knows its rules. */
extern bool vendor_knows_mpi_4_0, vendor_knows_mpi_4_1;

#pragma GCC visibility pop

/* Puts ours in front of a function that the vendor has, which stays in the file's `native`. */
#define INTERCEPT(function, implementation)                                                        \
  do {                                                                                             \
    native.function = vendor.function;                                                             \
    if (vendor.function) vendor.function = (implementation);                                       \
  } while (0)
#define NATIVE(function) __typeof__(vendor.function) function

/* As PROVIDE, but also in place of the vendor's own. */
#define REPLACE(function, implementation)                                                          \
  (vendor.function = (implementation), support.function = MPT_PROVIDED)

#define PREDEFINED(type, constant) ((type)predefined[constant])

static inline MPI_Count smaller(MPI_Count a, MPI_Count b) { return a < b ? a : b; }

/* The buffer may be MPI_BOTTOM or junk, on which pointer arithmetic is undefined. */
static inline void *element_at(const void *buffer, MPI_Count index, MPI_Count extent) {
  return (void *)((uintptr_t)buffer + (uintptr_t)index * (uintptr_t)extent);
}

/* Makes a call to the vendor unless `call` has failed, and keeps its error. */
#define ATTEMPT(call, expression)                                                                  \
  do {                                                                                             \
    if ((call)->error == MPI_SUCCESS) (call)->error = (expression);                                \
  } while (0)

static inline int raise_null_argument(struct site site) {
  return raise_error(site, ABI_ERR_ARG, "a pointer argument is null");
}

#endif
