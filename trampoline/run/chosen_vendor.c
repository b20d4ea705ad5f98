#include "chosen_vendor.h"

#include "trampoline/choice/choice.h"
#include "trampoline/platform/elf_symbols.h"
#include "trampoline/support/report.h"
#include "trampoline/support/text.h"

#include <mpitrampoline-wrapper.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Adds the first file of this name in a list of directories, if there is one. */
static void add_from(struct dependency **list, const char *directories, const char *name) {
  char *copy = text_copy(directories);
  for (char *rest = copy; rest;) {
    char *path = text_format("%s/%s", strsep(&rest, ":"), name);
    if (access(path, R_OK) == 0) {
      dependency_add(list, name, path);
      rest = NULL;
    }
    free(path);
  }
  free(copy);
}

/* A wrapper needs its vendor by path. One of interface 1.0 has the directory in its run path. */
static struct dependency *c_library_of(const char *wrapper_path) {
  struct elf_file wrapper = elf_file_open(wrapper_path);
  const char *run_path = elf_file_run_path(&wrapper);
  struct dependency *library = NULL;
  const char *name = NULL;
  if (elf_file_defines(&wrapper, MPT_WRAPPER_SYMBOL, NULL))
    for (size_t i = 0; !library && (name = elf_file_needed(&wrapper, i)); i++) {
      if (*name == '/' && access(name, R_OK) == 0)
        dependency_add(&library, basename(name), name);
      else if (run_path)
        add_from(&library, run_path, name);
      if (!library || elf_file_defines(&library->file, "PMPI_Init", NULL)) continue;
      dependencies_free(library);
      library = NULL;
    }
  elf_file_close(&wrapper);
  return library;
}

/* A directory may hold several MPIs. Debian marks each part of its MPICH with "mpich". */
static bool is_part_of(const struct mpi_library *part, const struct mpi_library *c_library) {
  return part->interface == c_library->interface && part->part != C_PART &&
         strcmp(strrchr(part->soname, '.'), strrchr(c_library->soname, '.')) == 0 &&
         !strstr(part->soname, "mpich") == !strstr(c_library->soname, "mpich");
}

const struct vendor *chosen_vendor(void) {
  static struct vendor vendor;
  if (vendor.wrapper_path) return &vendor;
  vendor.wrapper_path = choose_wrapper(&vendor.why_chosen);
  if (!vendor.wrapper_path) report_fatal("%s", vendor.why_chosen);
  vendor.libraries = c_library_of(vendor.wrapper_path);
  const struct mpi_library *c_library =
      vendor.libraries ? mpi_library_named(vendor.libraries->name) : NULL;
  if (!c_library) return &vendor;

  vendor.interface = c_library->interface;
  char *directory = text_directory(vendor.libraries->path);
  for (const struct mpi_library *part = mpi_libraries; part->soname; part++)
    if (is_part_of(part, c_library)) add_from(&vendor.libraries, directory, part->soname);
  free(directory);
  return &vendor;
}

const struct dependency *vendor_part(const struct vendor *vendor, enum library_part part) {
  const struct dependency *library = vendor->libraries;
  while (library && mpi_library_named(library->name)->part != part) library = library->next;
  return library;
}

char *vendor_piece(const struct vendor *vendor, const char *name) {
  if (!text_starts_with(name, "libopen-") && !text_starts_with(name, "libmca_common_")) return NULL;
  char *directory = text_directory(vendor->libraries->path);
  char *path = text_format("%s/%s", directory, name);
  free(directory);
  if (access(path, R_OK) == 0) return path;
  free(path);
  return NULL;
}
