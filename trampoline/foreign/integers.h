/* An integer of 32 bits for each handle of the wrapper's, be that a pointer or an int.
 *
 * A region is the 8192 values that differ only in bits 3 to 15. Its first handle claims a place in
 * a table for good, and an integer is MADE_INTEGER, that place and those 13 bits. So nothing is
 * locked, nothing is freed, and equal handles have equal integers. */
#ifndef FOREIGN_INTEGERS_H
#define FOREIGN_INTEGERS_H

#include "library.h"

enum { HANDLE_SPACING = 8, OFFSET_BITS = 13, REGION_COUNT = 1 << 17 };
#define LAST_MADE_INTEGER (MADE_INTEGER + ((uint32_t)REGION_COUNT << OFFSET_BITS) - 1)

#pragma GCC visibility push(hidden)
/* For each place, what handle_of adds: never 0 unless the place is free. */
extern uintptr_t region_origins[REGION_COUNT];
/* Ends the program if no place is left. */
COLD uint32_t integer_by_search(uintptr_t handle);
#pragma GCC visibility pop

static inline bool is_made_integer(uint32_t integer) {
  return LAST_MADE_INTEGER == UINT32_MAX ? integer >= MADE_INTEGER
                                         : (int32_t)integer >= (int32_t)MADE_INTEGER;
}

static inline uintptr_t *origin_in(uintptr_t origins[], uintptr_t integer) {
  return &origins[(integer >> OFFSET_BITS) - (MADE_INTEGER >> OFFSET_BITS)];
}

static inline uintptr_t handle_in(uintptr_t origins[], uintptr_t integer) {
  return READ_RACING(*origin_in(origins, integer)) + (integer - 1) * HANDLE_SPACING;
}

static inline uintptr_t handle_of(uintptr_t integer) { return handle_in(region_origins, integer); }

/* Another name, or the compiler keeps the table's address across a call in a register it must save.
 */
extern uintptr_t region_origins_again[REGION_COUNT] __attribute__((visibility("hidden")));

/* The integer if the region has the place that its address suggests, as most do. */
static inline uint32_t suggested_for_pointer(uintptr_t handle) {
  return ((uint32_t)(handle / HANDLE_SPACING) | MADE_INTEGER) & LAST_MADE_INTEGER;
}

/* Neighboring ints lie in eight regions. Their places differ where MPICH's handles seldom do. */
static inline uint32_t suggested_integer(uintptr_t handle) {
  return suggested_for_pointer(handle) ^ (uint32_t)(handle % HANDLE_SPACING) << 18;
}

static inline bool has_suggested_integer(uintptr_t handle) {
  return handle_of(suggested_integer(handle)) == handle;
}

static inline uint32_t integer_of(uintptr_t handle) {
  return LIKELY(has_suggested_integer(handle)) ? suggested_integer(handle)
                                               : integer_by_search(handle);
}

#endif
