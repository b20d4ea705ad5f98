#include "chosen_vendor.h"

#include "trampoline/choice/choice.h"
#include "trampoline/choice/vendor_files.h"
#include "trampoline/support/report.h"
#include "trampoline/support/text.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const struct vendor *chosen_vendor(void) {
  static struct vendor vendor;
  if (vendor.wrapper_path) return &vendor;
  vendor.wrapper_path = choose_wrapper(&vendor.why_chosen);
  if (!vendor.wrapper_path) report_fatal("%s", vendor.why_chosen);
  char *path = vendor_library_of(vendor.wrapper_path);
  if (!path) return &vendor;
  struct dependency *library = dependency_add(&vendor.libraries, basename(path), path, NULL);
  library->library = identify_library(&library->file);
  vendor.interface = library->library ? library->library->interface : NULL;
  free(path);
  return &vendor;
}

char *beside_vendor(const char *name) {
  const struct dependency *library = chosen_vendor()->libraries;
  if (!library) return NULL;
  char *directory = text_directory(library->path);
  char *path = text_format("%s/%s", directory, name);
  free(directory);
  if (access(path, R_OK) == 0) return path;
  free(path);
  return NULL;
}

/* A directory may hold several MPIs. Debian marks each part of its MPICH with "mpich". */
static bool is_part_of(const struct mpi_library *part, const struct mpi_library *c_library) {
  return part->interface == c_library->interface && part->part != C_PART &&
         strcmp(strrchr(part->soname, '.'), strrchr(c_library->soname, '.')) == 0 &&
         !strstr(part->soname, "mpich") == !strstr(c_library->soname, "mpich");
}

const struct dependency *vendor_parts(void) {
  static bool are_listed;
  struct dependency *parts = chosen_vendor()->libraries;
  const struct mpi_library *c_library =
      parts ? mpi_library_named(elf_file_soname(&parts->file)) : NULL;
  for (const struct mpi_library *part = mpi_libraries; c_library && !are_listed && part->soname;
       part++) {
    char *path = is_part_of(part, c_library) ? beside_vendor(part->soname) : NULL;
    if (path) dependency_add(&parts, part->soname, path, NULL)->library = part;
    free(path);
  }
  const char *name = NULL;
  for (size_t i = 0; parts && !are_listed && (name = elf_file_needed(&parts->file, i)); i++)
    if (is_piece_name(name)) dependency_find(&parts, name, &parts->scope);
  are_listed = true;
  return parts;
}

const struct dependency *vendor_part(enum library_part part) {
  const struct dependency *library = part == C_PART ? chosen_vendor()->libraries : vendor_parts();
  while (library && (!library->library || library->library->part != part)) library = library->next;
  return library;
}
