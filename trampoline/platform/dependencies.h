/* The libraries that a file would bring with it. The dynamic linker itself is asked, as by ldd, so
 * every rule of its search holds, and none of the file's code runs. */
#ifndef TRAMPOLINE_DEPENDENCIES_H
#define TRAMPOLINE_DEPENDENCIES_H

#include "elf_file.h"

struct dependency {
  struct dependency *next;
  char *name; /* as it was asked for */
  char *path;
  struct elf_file file; /* not usable if the library was not found */
};

/* Opens a file, and puts it at the end of a list. */
struct dependency *dependency_add(struct dependency **list, const char *name, const char *path);
/* The file itself, then its libraries in the order of loading, without any audit module. */
struct dependency *dependencies_read(const char *path);
void dependencies_free(struct dependency *list);

/* Has the dynamic linker find a program's libraries under the audit modules of LD_AUDIT. False if
 * one of those stopped it, and so has said why. */
bool auditors_accept(const char *path);
/* Whether this process is such a search, and will not run its program. */
bool is_only_traced(void);

#endif
