/* A program or a module with all the libraries that it would bring without us. */
#ifndef TRAMPOLINE_PROGRAM_H
#define TRAMPOLINE_PROGRAM_H

#include "interfaces.h"
#include "trampoline/platform/elf_symbols.h"

struct program {
  struct dependency *own;    /* the file itself is the first; what only its MPI needs is left out */
  struct dependency *native; /* the libraries of its MPI; Open MPI's pieces have no `library` */
};

/* `parent` is null for a program, which then also gets the libraries of LD_PRELOAD. */
struct program program_read(const char *path, const struct search_scope *parent);
void program_free(struct program *program);

/* Finds the first definition of a symbol in a list of files. `found` may be null. */
bool any_defines(const struct dependency *files, const char *name, struct elf_symbol *found);

#endif
