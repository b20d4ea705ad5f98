/* An argument vector that grows. It owns its words, and ends with a null. */
#ifndef TRAMPOLINE_WORDS_H
#define TRAMPOLINE_WORDS_H

#include <stddef.h>

struct words {
  char **items;
  size_t count;
};

void words_add(struct words *words, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* For the caller to free. */
char *words_joined(const struct words *words, const char *separator);

#endif
