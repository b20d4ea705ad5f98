#include "native_libraries.h"

#include "../platform/early_access.h"
#include "../platform/elf_exports.h"
#include "../platform/relocations.h"
#include "../support/report.h"
#include "../support/text.h"
#include "generated_table.h"
#include "native_binding.h"
#include "recognition.h"
#include "vendor_scope.h"

#include <ctype.h>
#include <dlfcn.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#define REBUILD "Build it again with our mpicc or mpifort"

/* All of this is under the dynamic linker's lock. */
static struct running_mpi running;
static elf_object vendor;

static const struct interface our_interface = {"mpi-trampoline", NULL};

/* A process has one MPI_Send, so all its code must agree on what that takes. */
static void claim_interface(const struct interface *interface, const elf_object *user) {
  static const struct interface *claimed;
  static char *first_user;
  if (!claimed) {
    claimed = interface;
    first_user = text_copy(elf_name(user));
  }
  if (claimed != interface)
    report_fatal("two interfaces in one process: %s was built for %s, and %s for %s. Use builds of "
                 "both for the same one.",
                 first_user, claimed->title, elf_name(user), interface->title);
}

/* The soname of the first native MPI library that it links, or null. */
static const char *linked_mpi(const elf_object *object) {
  const char *name = NULL;
  for (size_t i = 0; (name = elf_needed(object, i)); i++)
    if (mpi_library_named(name) || is_unknown_mpi_soname(name) ||
        strcmp(name, elf_soname(&vendor)) == 0)
      return name;
  return NULL;
}

/* Whether a library of ours answers for this interface. */
static bool has_stand_in(const struct interface *interface) {
  struct elf_objects parts = loaded_mpi_parts();
  bool found = false;
  for (size_t i = 0; i < parts.count && !found; i++) {
    const struct mpi_library *library = vendor_soname_of(&parts.items[i]);
    found = library && library->interface == interface && links_our_libraries(&parts.items[i]);
  }
  free(parts.items);
  return found;
}

static bool is_fortran_function(const char *name) {
  return islower((unsigned char)*name) && is_mpi_name(name) && names_our_function(name);
}

static bool is_mpi_function(const char *name) {
  return is_mpi_name(name) && names_our_function(name);
}

static bool is_profiling_tool(const elf_object *object) {
  for (size_t slot = 0; slot < trampoline_slot_count; slot++)
    if (elf_definition(object, trampoline_slot_names[slot])) return true;
  return false;
}

static bool has_our_fortran_library(void) {
  struct elf_objects objects = elf_loaded_objects();
  bool found = false;
  for (size_t i = 0; i < objects.count && !found; i++)
    found = text_starts_with(elf_soname(&objects.items[i]), "libtrampoline_fortran");
  free(objects.items);
  return found;
}

/* The end of a message, or null if the library's calls can go straight to the vendor. */
static char *obstacle_for(const elf_object *object, const char *soname) {
  const struct mpi_library *library = mpi_library_named(soname);
  if (elf_is_executable(object))
    return text_copy("and the trampoline was added to it. Start it with `mpitrampoline run`.");
  if (!library && strcmp(soname, elf_soname(&vendor)) != 0)
    return text_copy("whose interface is unknown. " REBUILD ".");
  if (library && strcmp(library->interface->family, running.wrapper->family) != 0)
    return text_format("but the program runs on %s. " REBUILD
                       ", or choose a wrapper of the %s family.",
                       running.wrapper->vendor_library, library->interface->family);
  if (running.handles != MPT_HANDLES_LATE)
    return text_copy("but the program has constant handles, which are not the vendor's. " REBUILD
                     ", or use late-bound handles throughout.");
  if (is_profiling_tool(object))
    return text_copy(
        "and it defines MPI functions, which would get the program's constants. " REBUILD ".");
  if (find_import(object, is_fortran_function) && has_our_fortran_library())
    return text_copy("but the program's Fortran handles are not the vendor's. " REBUILD ".");
  return NULL;
}

/* The wrapper can no longer assume that it sees each error handler being set. */
static void warn_wrapper(void) {
  const struct mpt_binding *binding = running.binding;
  if (binding->size > offsetof(struct mpt_binding, expect_direct_calls) &&
      binding->expect_direct_calls)
    binding->expect_direct_calls();
}

static void admit_native_library(const elf_object *object, const char *soname) {
  const struct mpi_library *library = mpi_library_named(soname);
  if (library && has_stand_in(library->interface)) {
    claim_interface(library->interface, object);
    return;
  }
  char *obstacle = obstacle_for(object, soname);
  if (obstacle)
    report_fatal("%s was built for a native MPI (%s), %s", elf_name(object), soname, obstacle);
  claim_interface(&our_interface, object);
  warn_wrapper();
  const char *lacking = bind_to_vendor(object);
  if (lacking)
    report_fatal("%s was built for a native MPI (%s), and uses %s, which %s lacks. " REBUILD
                 ", or choose a wrapper for its own MPI.",
                 elf_name(object), soname, lacking, running.wrapper->vendor_library);
  report_verbose("%s was built for %s, and calls the vendor directly", elf_name(object), soname);
}

/* Build systems link MPI into much that never calls it. */
static void admit(const elf_object *object) {
  if (is_part_of_an_mpi(object) || text_starts_with(elf_soname(object), "libtrampoline")) return;
  bool is_ours = links_our_libraries(object);
  const char *soname = is_ours ? NULL : linked_mpi(object);
  if ((!is_ours && !soname) || !find_import(object, is_mpi_function)) return;
  if (is_ours)
    claim_interface(&our_interface, object);
  else
    admit_native_library(object, soname);
  dlerror();
}

void admit_native_libraries(const struct elf_objects *objects, struct running_mpi mpi) {
  if (!find_vendor_library(&vendor)) return;
  running = mpi;
  for (size_t i = 0; i < objects->count; i++) admit(&objects->items[i]);
  watch_new_objects(admit);
}
