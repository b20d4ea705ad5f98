/* Turns Fortran's sentinels into C's. Any other address passes unchanged. */
#ifndef FORTRAN_SPECIAL_VALUES_H
#define FORTRAN_SPECIAL_VALUES_H

#include "trampoline/runtime/runtime.h"

#pragma GCC visibility push(hidden)

/* The list ends with nulls. */
extern const struct sentinel { void *in_fortran, *in_c; } sentinels[];

/* By the low bits of an address: one load rules out every spelling of every sentinel. */
extern bool may_be_sentinel[UINT16_MAX + 1];
__attribute__((const)) void *sentinel_to_c(void *address);

/* For a buffer, a status, weights, error codes or arguments. */
static inline void *address_to_c(void *address) {
  return UNLIKELY(may_be_sentinel[(uint16_t)(uintptr_t)address]) ? sentinel_to_c(address) : address;
}

#define buffer_to_c address_to_c
#define status_to_c address_to_c
#define statuses_to_c address_to_c
#define weights_to_c address_to_c
#define errcodes_to_c address_to_c

static inline bool is_argv_null(const char *argv) { return !address_to_c((void *)argv); }
static inline bool is_argvs_null(const char *argvs) { return !address_to_c((void *)argvs); }

/* For MPI_Buffer_attach and MPI_Buffer_detach. */
void *attached_buffer(void *buffer);
void *detached_buffer(void *buffer);

#pragma GCC visibility pop

#endif
