#include "words.h"

#include "trampoline/support/memory.h"
#include "trampoline/support/text.h"

#include <err.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void words_add(struct words *words, const char *format, ...) {
  words->items = resized_or_exit(words->items, (words->count + 2) * sizeof *words->items);
  va_list values;
  va_start(values, format);
  int length = vasprintf(&words->items[words->count++], format, values);
  va_end(values);
  if (length < 0) err(EXIT_FAILURE, "cannot make the launcher's arguments");
  words->items[words->count] = NULL;
}

char *words_joined(const struct words *words, const char *separator) {
  char *text = text_copy("");
  for (size_t i = 0; i < words->count; i++) {
    char *longer = text_format("%s%s%s", text, i ? separator : "", words->items[i]);
    free(text);
    text = longer;
  }
  return text;
}
