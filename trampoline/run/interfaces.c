#include "interfaces.h"

#include "trampoline/support/text.h"

#include <stdlib.h>
#include <string.h>

const struct mpi_library *library_behind(const char *name, const struct search_scope *scope,
                                         const struct elf_file *user) {
  const char *file_name = basename(name);
  if (!text_starts_with(file_name, "libmpi")) return NULL;
  if (mpi_library_named(file_name)) return mpi_library_named(file_name);
  char *path = find_library(name, scope);
  if (!path) return user ? identify_absent_library(file_name, user) : NULL;
  struct elf_file file = elf_file_open(path);
  const struct mpi_library *library = identify_library(&file);
  elf_file_close(&file);
  free(path);
  return library;
}

const struct mpi_library *mpi_library_linked_by(const struct dependency *file) {
  const struct mpi_library *library = NULL;
  const char *name = NULL;
  for (size_t i = 0; !library && (name = elf_file_needed(&file->file, i)); i++)
    library = library_behind(name, &file->scope, &file->file);
  return library;
}

bool is_vendor_symbol_name(const char *name) {
  static const char *const starts[] = {
      "MPI",     "PMPI",     "QMPI",      "ompix_",    "MPL_",   "HYD",     "I_MPI",
      "OMPI_",   "ompi_",    "opal_",     "orte_",     "mca_",   "mpi_",    "pmpi_",
      "mpix_",   "pmpix_",   "mpir_",     "pmpir_",    "__mpi_", "__pmpi_", "__ompi_",
      "_ZN3MPI", "_ZNK3MPI", "_ZTVN3MPI", "_ZTIN3MPI", NULL};
  return text_starts_with_any(name, starts);
}

bool is_piece_name(const char *name) {
  return text_starts_with_any(
      name, (const char *const[]){"libopen-pal", "libopen-rte", "libmca_common_", NULL});
}
