/* Lists of programs and libraries, opened for reading. None of their code runs. */
#ifndef TRAMPOLINE_DEPENDENCIES_H
#define TRAMPOLINE_DEPENDENCIES_H

#include "library_search.h"
#include "trampoline/support/mpi_libraries.h"

struct dependency {
  struct dependency *next;
  char *name; /* as it was asked for */
  char *path; /* empty if it was not found */
  struct elf_file file;
  struct search_scope scope;
  const struct mpi_library *library; /* what it is of an MPI, for the list's owner to say */
};

/* Opens a file, and puts it at the end of a list. `parent` may be null. */
struct dependency *dependency_add(struct dependency **list, const char *name, const char *path,
                                  const struct search_scope *parent);
/* The same for the file that a search finds. Null if the list has that name already. */
struct dependency *dependency_find(struct dependency **list, const char *name,
                                   const struct search_scope *scope);
void dependencies_free(struct dependency *list);

/* Whether the dynamic linker only lists this process's libraries, as for ldd. */
bool is_only_traced(void);

#endif
