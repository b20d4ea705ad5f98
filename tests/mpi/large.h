/* For the tests of counts past INT_MAX. */
#ifndef TESTS_MPI_LARGE_H
#define TESTS_MPI_LARGE_H

#include "observing.h"
#include <limits.h>
#include <stdint.h>
#include <sys/mman.h>

/* Lower for a wrapper that was built with the same limit. */
#ifndef COUNT_LIMIT
#define COUNT_LIMIT INT_MAX
#endif
#define PAST_INT ((MPI_Count)COUNT_LIMIT + 1)

/* From 0 to limit - 1, the same in every run and on both ranks. */
static inline MPI_Count random_below(MPI_Count limit) {
  static uint64_t state = 20250605;
  state = state * 6364136223846793005U + 1442695040888963407U;
  return (MPI_Count)((state >> 16) % (uint64_t)limit);
}

/* Zeroes that take memory only where they are touched. */
static inline unsigned char *sparse_memory(MPI_Count size) {
  void *memory = mmap(NULL, (size_t)size, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (!CHECK(memory != MAP_FAILED)) MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
  return memory;
}

static inline void release_memory(unsigned char *memory, MPI_Count size) {
  CHECK_EQ(munmap(memory, (size_t)size), 0);
}

#endif
