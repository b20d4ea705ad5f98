#include "interfaces.h"

#include "trampoline/common/text.h"

#include <string.h>

const struct interface mpich_interface = {"MPICH", "mpich"};
const struct interface openmpi_interface = {"Open MPI", "openmpi"};
const struct interface standard_interface = {"the standard ABI", NULL};

const struct mpi_library mpi_libraries[] = {
    {"libmpi.so.12", &mpich_interface, C_PART},
    {"libmpich.so.12", &mpich_interface, C_PART},
    {"libmpi.so.0", &mpich_interface, C_PART},
    {"libmpifort.so.12", &mpich_interface, MPIF_H_PART},
    {"libmpichfort.so.12", &mpich_interface, MPIF_H_PART},
    {"libmpifort.so.0", &mpich_interface, MPIF_H_PART},
    {"libmpicxx.so.12", &mpich_interface, CXX_PART},
    {"libmpichcxx.so.12", &mpich_interface, CXX_PART},
    {"libmpicxx.so.0", &mpich_interface, CXX_PART},
    {"libmpi.so.40", &openmpi_interface, C_PART},
    {"libmpi_mpifh.so.40", &openmpi_interface, MPIF_H_PART},
    {"libmpi_usempi_ignore_tkr.so.40", &openmpi_interface, USE_MPI_PART},
    {"libmpi_usempif08.so.40", &openmpi_interface, F08_PART},
    {"libmpi_cxx.so.40", &openmpi_interface, CXX_PART},
    {"libmpi_abi.so.1", &standard_interface, C_PART},
    {"libmpi_abi.so.0", &standard_interface, C_PART},
    {"libmpi_abi.so", &standard_interface, C_PART},
    {0}};

const struct mpi_library *mpi_library_named(const char *soname) {
  for (const struct mpi_library *library = mpi_libraries; soname && library->soname; library++)
    if (strcmp(library->soname, soname) == 0) return library;
  return NULL;
}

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

bool is_unknown_mpi_soname(const char *name) {
  static const char *const stems[] = {"libmpi.so.", "libmpich.so.", "libmpi_abi.so.", NULL};
  return starts_with_any(name, stems) && !mpi_library_named(name);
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
