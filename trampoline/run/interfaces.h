/* What a file's links and symbols say about the MPI that it was built for. */
#ifndef TRAMPOLINE_INTERFACES_H
#define TRAMPOLINE_INTERFACES_H

#include "trampoline/choice/mpi_files.h"
#include "trampoline/platform/dependencies.h"

/* What the library is of an MPI that a file asks for by this name or path, or null. `user` may be
 * null, as for dlopen. */
const struct mpi_library *library_behind(const char *name, const struct search_scope *scope,
                                         const struct elf_file *user);
/* The first MPI library that a file links, or null. */
const struct mpi_library *mpi_library_linked_by(const struct dependency *file);
/* Whether a vendor might export a symbol of this name, in public or in private. */
bool is_vendor_symbol_name(const char *name);
/* Whether it is the name of a library that is a piece of Open MPI, such as libopen-pal.so.40. */
bool is_piece_name(const char *name);

#endif
