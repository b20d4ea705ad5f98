#include "interfaces.h"

#include "trampoline/support/text.h"

const struct mpi_library *mpi_library_linked_by(const struct elf_file *file) {
  const char *name = NULL;
  for (size_t i = 0; (name = elf_file_needed(file, i)); i++)
    if (mpi_library_named(name)) return mpi_library_named(name);
  return NULL;
}

static bool starts_with_any(const char *text, const char *const starts[]) {
  for (; *starts; starts++)
    if (text_starts_with(text, *starts)) return true;
  return false;
}

bool is_vendor_symbol_name(const char *name) {
  static const char *const starts[] = {
      "MPI",    "PMPI",    "MPL_",    "HYD",     "I_MPI",    "OMPI_",     "ompi_",     "opal_",
      "orte_",  "mca_",    "mpi_",    "pmpi_",   "mpix_",    "pmpix_",    "mpir_",     "pmpir_",
      "__mpi_", "__pmpi_", "__ompi_", "_ZN3MPI", "_ZNK3MPI", "_ZTVN3MPI", "_ZTIN3MPI", NULL};
  return starts_with_any(name, starts);
}

bool links_trampoline(const struct elf_file *file) {
  return elf_file_needs(file, TRAMPOLINE_SONAME);
}
