/* The search of glibc's dynamic linker, as ld.so(8) gives it, for files that need not be loaded. It
 * passes over the folders for newer processors, and over entries with $LIB or $PLATFORM. */
#ifndef TRAMPOLINE_LIBRARY_SEARCH_H
#define TRAMPOLINE_LIBRARY_SEARCH_H

#include "elf_file.h"

/* Where a file looks for its libraries. Both are lists with colons, with $ORIGIN replaced. */
struct search_scope {
  char *inherited; /* its DT_RPATH and those of the files that brought it in */
  char *own;       /* its DT_RUNPATH, which puts the other out of use; or null */
};

/* `parent` is null for a program. */
struct search_scope scope_of(const struct elf_file *file, const char *path,
                             const struct search_scope *parent);
void scope_free(struct search_scope *scope);

/* The path that a name or path leads to, for the caller to free, or null. */
char *find_library(const char *name, const struct search_scope *scope);
bool is_same_file(const char *first_path, const char *second_path);

#endif
