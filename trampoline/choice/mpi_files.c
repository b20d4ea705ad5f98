#include "mpi_files.h"

#include "../platform/elf_symbols.h"
#include "../support/text.h"

#include <stdlib.h>
#include <string.h>

bool links_trampoline(const struct elf_file *file) {
  return elf_file_needs(file, TRAMPOLINE_SONAME);
}

bool is_mpi_file(const struct elf_file *file) { return elf_file_defines(file, "PMPI_Init", NULL); }

static bool has_start(const struct elf_symbol *symbol, void *start) {
  return text_starts_with(symbol->name, start);
}

static bool mentions_open_mpi(const struct elf_file *file) {
  return elf_file_defines(file, "ompi_mpi_comm_world", NULL) ||
         elf_file_find_import(file, has_start, "ompi_");
}

/* The symbols give the family. Only the soname's number says that its interface is today's. */
static const struct mpi_library *of_family(bool open_mpi, const char *soname,
                                           enum library_part part) {
  enum { MPICH_NUMBER = 12, MVAPICH_NUMBER = 0, OPEN_MPI_NUMBER = 40 };
  const char *suffix = soname ? strstr(soname, ".so.") : NULL;
  const long number = suffix ? strtol(suffix + strlen(".so."), NULL, 10) : -1;
  if (open_mpi) return number == OPEN_MPI_NUMBER ? mpi_library_for(&openmpi_interface, part) : NULL;
  return number == MPICH_NUMBER || number == MVAPICH_NUMBER
             ? mpi_library_for(&mpich_interface, part)
             : NULL;
}

static bool links_open_mpi(const struct elf_file *file) {
  const char *name = NULL;
  for (size_t i = 0; (name = elf_file_needed(file, i)); i++)
    if (text_starts_with(name, "libmpi") && of_family(true, name, C_PART)) return true;
  return mentions_open_mpi(file);
}

const struct mpi_library *identify_library(const struct elf_file *file) {
  const char *soname = elf_file_soname(file);
  if (!is_mpi_file(file)) {
    if (mpi_library_named(soname)) return mpi_library_named(soname);
    if (elf_file_find_export(file, has_start, "pmpi_"))
      return of_family(links_open_mpi(file), soname, MPIF_H_PART);
    const bool is_cxx = elf_file_defines(file, "_ZN3MPI4InitEv", NULL) &&
                        !elf_file_find_import(file, has_start, "_ZN3MPI");
    return is_cxx ? of_family(links_open_mpi(file), soname, CXX_PART) : NULL;
  }
  if (soname && text_starts_with(soname, "libmpi_abi"))
    return mpi_library_for(&standard_interface, C_PART);
  if (mentions_open_mpi(file)) return of_family(true, soname, C_PART);
  return elf_file_defines(file, "MPIR_Dup_fn", NULL) ? of_family(false, soname, C_PART) : NULL;
}

static bool is_mpi_call(const struct elf_symbol *symbol, void *unused) {
  (void)unused;
  const char *name = symbol->name + (*symbol->name == 'P' || *symbol->name == 'p');
  return strncasecmp(name, "MPI_", strlen("MPI_")) == 0;
}

/* A program for MPICH imports nothing that says so, but one for Open MPI does unless it is all
 * Fortran. A number of 0 says too little here. */
const struct mpi_library *identify_absent_library(const char *name, const struct elf_file *user) {
  if (strstr(name, ".so.0") || !elf_file_find_import(user, is_mpi_call, NULL)) return NULL;
  const bool is_fortran = strstr(name, "fort") || strstr(name, "mpif") || strstr(name, "usempi");
  const enum library_part part = strstr(name, "cxx") ? CXX_PART : is_fortran ? MPIF_H_PART : C_PART;
  return of_family(links_open_mpi(user), name, part);
}
