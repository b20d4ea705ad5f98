/* A program or a module with all the libraries that it brings, but for those of its MPI. */
#ifndef TRAMPOLINE_RUN_PROGRAM_H
#define TRAMPOLINE_RUN_PROGRAM_H

#include "trampoline/platform/dependencies.h"
#include "trampoline/platform/elf_symbols.h"

struct program {
  struct dependency *own;    /* the file itself is the first */
  struct dependency *native; /* the libraries of mpi_libraries that it would get without us */
};

struct program program_read(const char *path);
void program_free(struct program *program);

/* Finds the first definition of a symbol in a list of files. `found` may be null. */
bool any_defines(const struct dependency *files, const char *name, struct elf_symbol *found);

#endif
