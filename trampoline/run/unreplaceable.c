#include "unreplaceable.h"

#include "chosen_vendor.h"
#include "trampoline/choice/launcher.h"
#include "trampoline/platform/elf_symbols.h"
#include "trampoline/support/report.h"
#include "trampoline/support/text.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define UNKNOWN_INTERFACE                                                                          \
  "an MPI library of unknown interface. Programs for MPICH 3.1 and later, Intel MPI, MVAPICH, "    \
  "Open MPI 4 and 5 and the standard ABI can be run. Build this one again with our mpicc, or "     \
  "choose a wrapper for that very library."

/* The text is given in halves, or our own commands would contain it. */
static bool contains(const struct elf_file *file, const char *first_half, const char *second_half) {
  char *text = text_format("%s%s", first_half, second_half);
  bool found = elf_file_has_text(file, text);
  free(text);
  return found;
}

/* A stripped program has no symbols, but each MPI has its message for a call before MPI_Init. */
const struct interface *static_mpi_in(const struct elf_file *program) {
  if (mpi_library_linked_by(program) || links_trampoline(program)) return NULL;
  if (contains(program, "Attempting to use an ", "MPI routine")) return &mpich_interface;
  if (contains(program, "called before MPI_INIT ", "was invoked")) return &openmpi_interface;
  return NULL;
}

_Noreturn void refuse_static_mpi(const char *program, const struct interface *interface) {
  report_fatal(
      "%s has %s linked in statically, so it cannot use another MPI. Link it with a shared "
      "MPI library, or start it with its own MPI's mpiexec.",
      program, interface->title);
}

void refuse_static_mpi_of_other_family(const struct dependency *program) {
  const struct interface *interface = static_mpi_in(&program->file);
  if (interface && interface != chosen_vendor()->interface)
    refuse_static_mpi(program->path, interface);
}

static bool is_under_launcher(void) {
  struct launcher launcher = launcher_detect();
  launcher_free(&launcher);
  return launcher.kind;
}

static bool is_name_of_vendor(const char *name) {
  const struct dependency *vendor = chosen_vendor()->libraries;
  return vendor && strcmp(vendor->name, name) == 0;
}

static bool is_vendor(const char *path) {
  const struct dependency *vendor = chosen_vendor()->libraries;
  struct stat wanted;
  struct stat found;
  return vendor && stat(vendor->path, &wanted) == 0 && stat(path, &found) == 0 &&
         wanted.st_dev == found.st_dev && wanted.st_ino == found.st_ino;
}

void refuse_unreplaceable_mpi(const struct dependency *object, bool is_main_program) {
  const char *name = NULL;
  for (size_t i = 0; (name = elf_file_needed(&object->file, i)); i++)
    if (is_unknown_mpi_soname(name) && !is_name_of_vendor(name))
      report_fatal("%s needs %s, " UNKNOWN_INTERFACE, object->path, name);
  /* Reading a whole program takes time, and only under a launcher can it go wrong unnoticed. */
  if (is_main_program && is_under_launcher()) refuse_static_mpi_of_other_family(object);
  if (!is_main_program && elf_file_defines(&object->file, "PMPI_Init", NULL) &&
      !is_vendor(object->path))
    report_fatal("%s is or statically contains " UNKNOWN_INTERFACE, object->path);
}
