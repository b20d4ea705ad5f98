#include "model.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Nothing is freed. The chain keeps all of it reachable for leak checkers. */
static struct allocation {
  struct allocation *previous;
  max_align_t bytes[];
} * allocations;

void *allocate_zeroed(size_t size) {
  struct allocation *block = calloc(1, sizeof *block + size);
  if (!block) {
    perror("generate");
    exit(EXIT_FAILURE);
  }
  block->previous = allocations;
  allocations = block;
  return block->bytes;
}

char *formatted(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
  va_end(arguments);
  char *result = allocate_zeroed(size);
  va_start(arguments, format);
  vsnprintf(result, size, format, arguments);
  va_end(arguments);
  return result;
}

char *joined(const char *list, const char *separator, const char *item) {
  return formatted("%s%s%s", list, *list ? separator : "", item);
}

bool same_string(const char *a, const char *b) { return a && b && strcmp(a, b) == 0; }

bool starts_with(const char *string, const char *prefix) {
  return strncmp(string, prefix, strlen(prefix)) == 0;
}

const char *without_prefix(const char *name) { return strchr(name, '_') + 1; }
