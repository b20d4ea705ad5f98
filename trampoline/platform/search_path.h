/* The dynamic linker searches the run path of the object that asks for a library. These do that
 * search on behalf of another object. Results are the caller's to free.
 */
#ifndef TRAMPOLINE_SEARCH_PATH_H
#define TRAMPOLINE_SEARCH_PATH_H

#include <stdbool.h>

/* The path that dlopen(file) would take from the run path or $ORIGIN of the object at `caller`, or
 * null if `file` means the same from anywhere. */
char *locate_for_caller(const char *file, const void *caller);

/* The first library that the file at `path` needs and `wanted` accepts by its base name. Null
 * if there is none. */
char *locate_needed(const char *path, bool (*wanted)(const char *name));

#endif
