#include "vendor_files.h"

#include "../platform/elf_symbols.h"
#include "../platform/library_search.h"
#include "../platform/process.h"
#include "../platform/processor.h"
#include "../support/text.h"
#include "catalog.h"

#include <mpitrampoline-wrapper.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct finds {
  char *first, *others;
  bool has_other_machine;
};

static void look_in(const char *prefix, const char *folder, bool standard, struct finds *finds) {
  for (const struct mpi_library *library = mpi_libraries; library->soname; library++) {
    if (library->part != C_PART || (library->interface == &standard_interface) != standard)
      continue;
    char *path = text_format("%s/%s/%s", prefix, folder, library->soname);
    struct elf_file file = elf_file_open(path);
    finds->has_other_machine |= file.state == ELF_FILE_OTHER_MACHINE;
    if (is_mpi_file(&file) && !links_trampoline(&file) && !is_same_file(finds->first, path))
      text_list_add(finds->first ? &finds->others : &finds->first, path);
    elf_file_close(&file);
    free(path);
  }
}

/* MPICH installs the standard ABI beside its own, so that counts only where it is alone. */
char *library_in_prefix(const char *prefix, char **why) {
  static const char *const folders[] = {"lib", "lib64", "lib/release", ("lib/" DEBIAN_TRIPLET),
                                        "."};
  enum { FOLDERS = sizeof folders / sizeof *folders };
  struct finds finds = {0};
  for (int i = 0; i < 2 * FOLDERS && !finds.first; i++)
    look_in(prefix, folders[i % FOLDERS], i >= FOLDERS, &finds);
  if (finds.first && !finds.others) return finds.first;
  if (finds.first)
    *why = text_format("%s holds several MPIs (%s, %s). Name one of these libraries instead",
                       prefix, finds.first, finds.others);
  else if (finds.has_other_machine)
    *why = text_format("%s holds an MPI for another processor. Name one for this machine", prefix);
  else
    *why = text_format("%s is a directory with no MPI library in its lib or lib64. Name the "
                       "library itself, a libwrapper.so, or a wrapper from 'mpitrampoline list'",
                       prefix);
  free(finds.first);
  free(finds.others);
  return NULL;
}

/* Through a link in another folder, $ORIGIN would be wrong. The soname survives an upgrade. */
static char *under_soname(const char *path, const struct elf_file *library) {
  char *real = path_without_links(path);
  if (!real || !elf_file_soname(library)) return real;
  char *folder = text_directory(real);
  char *named = text_format("%s/%s", folder, elf_file_soname(library));
  const bool exists = is_same_file(named, real);
  free(folder);
  free(exists ? real : named);
  return exists ? named : real;
}

static bool is_mpi_path(const char *path) {
  struct elf_file file = elf_file_open(path);
  const bool is_mpi = is_mpi_file(&file);
  elf_file_close(&file);
  return is_mpi;
}

/* A wrapper needs its vendor by path. One of interface 1.0 has the directory in its run path. */
static char *needed_by_wrapper(const char *path, const struct elf_file *wrapper) {
  struct search_scope scope = scope_of(wrapper, path, NULL);
  char *found = NULL;
  const char *name = NULL;
  for (size_t i = 0; !found && (name = elf_file_needed(wrapper, i)); i++) {
    found = *name == '/' ? text_copy(name) : find_library(name, &scope);
    if (!found || is_mpi_path(found)) continue;
    free(found);
    found = NULL;
  }
  scope_free(&scope);
  return found;
}

char *vendor_library_of(const char *path) {
  struct elf_file file = elf_file_open(path);
  char *library = elf_file_defines(&file, MPT_WRAPPER_SYMBOL, NULL) ? needed_by_wrapper(path, &file)
                  : is_mpi_file(&file)                              ? under_soname(path, &file)
                                                                    : NULL;
  elf_file_close(&file);
  return library;
}

char *prebuilt_wrapper_for(const char *library_path, char **why) {
  struct elf_file file = elf_file_open(library_path);
  const struct mpi_library *library = identify_library(&file);
  const bool is_ours =
      links_trampoline(&file) || elf_file_defines(&file, "mpitrampoline_init", NULL);
  elf_file_close(&file);
  if (is_ours || !library) {
    *why = text_format(
        is_ours ? "%s is mpi-trampoline's own. Name the library of the MPI that is to do the work."
                : "%s is an MPI library of unknown interface, not a wrapper. Build a "
                  "wrapper with `mpitrampoline wrap NAME --mpicc PATH`.",
        library_path);
    return NULL;
  }
  const char *family = library->interface->family;
  char *directory = library_directory();
  char *path = text_format("%s/trampoline-prebuilt/%s.so", directory, family ? family : "standard");
  free(directory);
  if (access(path, R_OK) == 0) return path;
  *why = text_format("%s is an MPI library, but this installation lacks %s. Build a wrapper with "
                     "`mpitrampoline wrap NAME --mpicc PATH`.",
                     library_path, path);
  free(path);
  return NULL;
}
