/* The vendor's predefined handles, by the values that they have in the standard ABI. */
#ifndef WRAPPER_PREDEFINED_H
#define WRAPPER_PREDEFINED_H

#include "vendor.h"

#pragma GCC visibility push(hidden)

/* A vendor's handle, be it a pointer or an int, as a zero-extended word. */
#define BITS(handle)                                                                               \
  ((uintptr_t)(handle) & (UINTPTR_MAX >> 8 * (sizeof(uintptr_t) - sizeof(__typeof__(handle)))))

enum { PREDEFINED_LIMIT = 1024 };

/* Where the vendor lacks a handle, such as MPI_REAL2 or MPI_ERRORS_ABORT, this holds a marker: a
 * value of its own that is no valid handle. It is filled before provide_functions runs. */
extern uintptr_t predefined[PREDEFINED_LIMIT];

void bind_predefined(void);

/* A perfect hash from a vendor's bits to the standard's value. */
enum { INDEX_BITS = 12 };
extern uint16_t predefined_index[1 << INDEX_BITS];
extern uint64_t index_multiplier;

static inline uint16_t *index_entry(uintptr_t bits) {
  return &predefined_index[bits * index_multiplier >> (64 - INDEX_BITS)];
}

/* The standard ABI's value of a predefined datatype or operator, or 0. */
static inline abi_handle find_predefined(uintptr_t bits) {
  const abi_handle constant = *index_entry(bits);
  return predefined[constant] == bits ? constant : 0;
}

/* A marker is the null handle plus the standard's value, which MPICH refuses as an invalid handle.
 * Where handles are pointers, it points into zeros, which Open MPI sees as an uncommitted type. */
enum { MARKER_SPACING = 8, MARKER_SPAN = MARKER_SPACING * PREDEFINED_LIMIT };
extern char marker_space[];

static inline bool is_datatype_marker(MPI_Datatype datatype) {
  if (sizeof(MPI_Datatype) == sizeof(int))
    return BITS(datatype) - BITS(MPI_DATATYPE_NULL) - 1 < PREDEFINED_LIMIT;
  return BITS(datatype) - (uintptr_t)marker_space < MARKER_SPAN;
}

/* Whether the vendor has the handle with this value in the standard ABI. */
bool vendor_has_handle(abi_handle constant);

#pragma GCC visibility pop

#endif
