#include "text.h"

#include "report.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char *text_format(const char *format, ...) {
  char *text = NULL;
  va_list arguments;
  va_start(arguments, format);
  int length = vasprintf(&text, format, arguments);
  va_end(arguments);
  if (length < 0) report_fatal("out of memory");
  return text;
}

char *text_copy(const char *text) { return text_format("%s", text); }

void text_list_add(char **list, const char *item) {
  char *longer = *list ? text_format("%s, %s", *list, item) : text_copy(item);
  free(*list);
  *list = longer;
}

bool text_starts_with(const char *text, const char *start) {
  return strncmp(text, start, strlen(start)) == 0;
}

bool text_starts_with_any(const char *text, const char *const starts[]) {
  while (*starts && !text_starts_with(text, *starts)) starts++;
  return *starts;
}

char *text_directory(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? text_format("%.*s", (int)(slash - path), path) : text_copy(".");
}
