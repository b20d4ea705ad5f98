/* What a file's links and symbols say about the MPI that it was built for. */
#ifndef TRAMPOLINE_RUN_INTERFACES_H
#define TRAMPOLINE_RUN_INTERFACES_H

#include "trampoline/platform/elf_file.h"
#include "trampoline/support/mpi_libraries.h"

#include <stdbool.h>

#define TRAMPOLINE_SONAME "libtrampoline.so.0"

/* The first of mpi_libraries that a file links, or null. */
const struct mpi_library *mpi_library_linked_by(const struct elf_file *file);
/* Whether a vendor might export a symbol of this name, in public or in private. */
bool is_vendor_symbol_name(const char *name);
bool links_trampoline(const struct elf_file *file);

#endif
