/* dlopen searches the run path of the object that calls it, which is the trampoline once a call is
 * redirected. This does that search on behalf of another object. Results are the caller's to free.
 */
#ifndef TRAMPOLINE_SEARCH_PATH_H
#define TRAMPOLINE_SEARCH_PATH_H

/* The path that dlopen(file) would take from the run path or $ORIGIN of the object at `caller`, or
 * null if `file` means the same from anywhere. */
char *locate_for_caller(const char *file, const void *caller);

#endif
