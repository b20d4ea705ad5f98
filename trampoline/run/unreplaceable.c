#include "unreplaceable.h"

#include "chosen_vendor.h"
#include "trampoline/choice/launcher.h"
#include "trampoline/platform/elf_symbols.h"
#include "trampoline/support/text.h"

#include <stdlib.h>
#include <string.h>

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
static const struct interface *linked_in(const struct dependency *program) {
  const struct elf_file *file = &program->file;
  if (links_trampoline(file) || mpi_library_linked_by(program)) return NULL;
  if (contains(file, "Attempting to use an ", "MPI routine")) return &mpich_interface;
  if (contains(file, "called before MPI_INIT ", "was invoked")) return &openmpi_interface;
  return NULL;
}

static char *describe_static(const char *program, const struct interface *interface) {
  return text_format("%s has %s linked in statically, so it cannot use another MPI. Link it with a "
                     "shared MPI library, or start it with its own MPI's mpiexec.",
                     program, interface->title);
}

char *static_mpi_in(const struct dependency *program) {
  const struct interface *interface = linked_in(program);
  return interface ? describe_static(program->path, interface) : NULL;
}

char *static_mpi_of_other_family(const struct dependency *program) {
  const struct interface *interface = linked_in(program);
  return interface && interface != chosen_vendor()->interface ? describe_static(program->path,
                                                                                interface)
                                                              : NULL;
}

static bool is_under_launcher(void) {
  struct launcher launcher = launcher_detect();
  launcher_free(&launcher);
  return launcher.kind;
}

char *unreplaceable_mpi_in(const struct dependency *object, bool is_main_program) {
  const char *name = NULL;
  for (size_t i = 0; (name = elf_file_needed(&object->file, i)); i++) {
    const struct dependency *vendor =
        is_unknown_mpi_soname(name) ? chosen_vendor()->libraries : NULL;
    if (is_unknown_mpi_soname(name) && (!vendor || strcmp(vendor->name, name) != 0))
      return text_format("%s needs %s, " UNKNOWN_INTERFACE, object->path, name);
  }
  /* Reading a whole program takes time, and only under a launcher can it go wrong unnoticed. */
  if (is_main_program) return is_under_launcher() ? static_mpi_of_other_family(object) : NULL;
  if (!is_mpi_file(&object->file)) return NULL;
  const struct dependency *vendor = chosen_vendor()->libraries;
  if (vendor && is_same_file(vendor->path, object->path)) return NULL;
  return text_format("%s is or statically contains " UNKNOWN_INTERFACE, object->path);
}
