#include "memory.h"

#include "report.h"

#include <stdlib.h>

void *resized_or_exit(void *block, size_t size) {
  void *resized = realloc(block, size);
  if (!resized) report_fatal("out of memory");
  return resized;
}
