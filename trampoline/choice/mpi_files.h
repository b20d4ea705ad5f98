/* Which MPI interface a library has, told from its symbols, whatever its name. */
#ifndef TRAMPOLINE_MPI_FILES_H
#define TRAMPOLINE_MPI_FILES_H

#include "../platform/elf_file.h"
#include "../support/mpi_libraries.h"

#define TRAMPOLINE_SONAME "libtrampoline.so.0"
bool links_trampoline(const struct elf_file *file);

/* Whether it is the C library of some MPI. */
bool is_mpi_file(const struct elf_file *file);
/* The library of mpi_libraries that it stands for, or null. */
const struct mpi_library *identify_library(const struct elf_file *file);
/* The same for a library that is not there, from the name that `user` asks for. */
const struct mpi_library *identify_absent_library(const char *name, const struct elf_file *user);

#endif
