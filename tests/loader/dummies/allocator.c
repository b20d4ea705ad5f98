/* Compiled into a vendor that replaces malloc, as MVAPICH2 does. */
#include "dummies.h"

#include <stdlib.h>
#include <string.h>

void *glibc_malloc(size_t size) __asm__("__libc_malloc");

static volatile int calls;

void *malloc(size_t size) {
  calls++;
  return glibc_malloc(size);
}

int vendor_sees_allocations(void) {
  int before = calls;
  char *volatile copy = strdup("from the C library");
  free(copy);
  return calls > before;
}
