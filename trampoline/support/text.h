/* Strings for paths and messages. The caller frees each result; no memory ends the process. */
#ifndef TRAMPOLINE_TEXT_H
#define TRAMPOLINE_TEXT_H

#include <stdbool.h>

char *text_format(const char *format, ...) __attribute__((format(printf, 1, 2)));
char *text_copy(const char *text);
/* Adds an item to a list with commas, which starts as null. */
void text_list_add(char **list, const char *item);
bool text_starts_with(const char *text, const char *start);
/* The list ends with a null. */
bool text_starts_with_any(const char *text, const char *const starts[]);
/* The part of a path before its last slash, or ".". */
char *text_directory(const char *path);

#endif
