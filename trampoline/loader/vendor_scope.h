/* Where the vendor's symbols are found, apart from everything else that has the same names. */
#ifndef TRAMPOLINE_VENDOR_SCOPE_H
#define TRAMPOLINE_VENDOR_SCOPE_H

#include "../platform/elf_exports.h"

/* `handle` finds the vendor's library before any other MPI. */
void set_vendor_scope(void *handle);
bool vendor_scope_is_set(void);
/* The definition in the vendor's library or in one that it links, or null. */
void *vendor_symbol(const char *name);
/* The vendor's library itself; false if the wrapper links none. */
bool find_vendor_library(elf_object *found);

/* The loaded libraries of MPIs, the vendor's among them. Free the items. */
struct elf_objects loaded_mpi_parts(void);
/* The same, ready for looking names up. */
struct mpi_exports {
  struct elf_exports *items; /* the caller's to free */
  size_t count;
};
struct mpi_exports exports_of_mpi_parts(void);
/* The vendor's definition of a name that more than one of `parts` defines. Otherwise null. */
void *contested_vendor_symbol(const char *name, const struct mpi_exports *parts);

#endif
