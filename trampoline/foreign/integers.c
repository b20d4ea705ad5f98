#include "integers.h"

#include "errors.h"

uintptr_t region_origins[REGION_COUNT];
extern uintptr_t region_origins_again[REGION_COUNT] __attribute__((alias("region_origins")));

uint32_t integer_by_search(uintptr_t handle) {
  const uintptr_t region = handle | (((uintptr_t)HANDLE_SPACING << OFFSET_BITS) - HANDLE_SPACING);
  /* An odd step visits every place, and a scattered one leaves a run of neighbors at once. */
  const uint32_t step = (uint32_t)(region * UINT64_C(0x9e3779b97f4a7c15) >> 47) | 1;
  uint32_t integer = suggested_integer(handle);
  for (int tries = 0; tries < REGION_COUNT; tries++) {
    const uintptr_t origin = handle - (uintptr_t)(integer - 1) * HANDLE_SPACING;
    uintptr_t holder = __atomic_load_n(origin_in(region_origins, integer), __ATOMIC_RELAXED);
    if (!holder && __atomic_compare_exchange_n(origin_in(region_origins, integer), &holder, origin,
                                               false, __ATOMIC_RELAXED, __ATOMIC_RELAXED))
      return integer;
    if (holder == origin) return integer;
    integer = ((integer + (step << OFFSET_BITS)) | MADE_INTEGER) & LAST_MADE_INTEGER;
  }
  stop("the MPI library's objects are spread over more than 8 GiB of addresses, too many for the "
       "32-bit handles of a program built for " INTERFACE_NAME ". Build it with our mpicc.");
}
