#include "mpi_libraries.h"

#include "text.h"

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

const struct mpi_library *mpi_library_for(const struct interface *interface,
                                          enum library_part part) {
  const struct mpi_library *library = mpi_libraries;
  while (library->soname && (library->interface != interface || library->part != part)) library++;
  return library->soname ? library : NULL;
}

bool is_unknown_mpi_soname(const char *name) {
  return (text_starts_with(name, "libmpi.so.") || text_starts_with(name, "libmpich.so.") ||
          text_starts_with(name, "libmpi_abi.so.")) &&
         !mpi_library_named(name);
}
