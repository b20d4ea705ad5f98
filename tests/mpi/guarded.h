/* Memory that ends at an inaccessible page, so that going one byte too far crashes. */
#ifndef TESTS_MPI_GUARDED_H
#define TESTS_MPI_GUARDED_H

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum {
  GUARDED_SPAN = 1 << 16
}; /* a multiple of every page size, and the most that is handed out */

static inline void *guarded(size_t size) {
  char *pages = mmap(NULL, 2UL * GUARDED_SPAN, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pages == MAP_FAILED || mprotect(pages, GUARDED_SPAN, PROT_READ | PROT_WRITE) != 0) abort();
  return memset(pages + GUARDED_SPAN - size, '#', size);
}

/* A guarded copy that cannot be written to either. */
static inline const void *read_only(const void *data, size_t size) {
  char *copy = memcpy(guarded(size), data, size);
  if (mprotect(copy + size - GUARDED_SPAN, GUARDED_SPAN, PROT_READ) != 0) abort();
  return copy;
}

#define READ_ONLY(type, ...)                                                                       \
  ((const type *)read_only((type[]){__VA_ARGS__}, sizeof((type[]){__VA_ARGS__})))

#endif
