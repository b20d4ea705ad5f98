#include "native_binding.h"

#include "../platform/relocations.h"
#include "../support/report.h"
#include "recognition.h"
#include "vendor_scope.h"

#include <mpi.h>
#include <stdlib.h>
#include <string.h>

/* Both families number the thread levels from 0. */
static int init_thread(int *argc, char ***argv, int required, int *provided) {
  static const int levels[] = {MPI_THREAD_SINGLE, MPI_THREAD_FUNNELED, MPI_THREAD_SERIALIZED,
                               MPI_THREAD_MULTIPLE};
  enum { LEVEL_COUNT = sizeof levels / sizeof *levels };
  int ours = MPI_THREAD_SINGLE;
  int code = MPI_Init_thread(
      argc, argv, required >= 0 && required < LEVEL_COUNT ? levels[required] : -1, &ours);
  for (int level = 0; provided && level < LEVEL_COUNT; level++)
    if (levels[level] == ours) *provided = level;
  return code;
}

/* The wrapper must see MPI begin and end, whoever does it. These take no handle. */
static uintptr_t lifetime_function(const char *name) {
  if (*name == 'P') name++;
  if (strcmp(name, "MPI_Init") == 0) return (uintptr_t)MPI_Init;
  if (strcmp(name, "MPI_Init_thread") == 0) return (uintptr_t)init_thread;
  if (strcmp(name, "MPI_Initialized") == 0) return (uintptr_t)MPI_Initialized;
  if (strcmp(name, "MPI_Finalize") == 0) return (uintptr_t)MPI_Finalize;
  return strcmp(name, "MPI_Finalized") == 0 ? (uintptr_t)MPI_Finalized : 0;
}

static _Noreturn void lacking_function(void) {
  report_fatal(
      "a library that was built for a native MPI has called, through that MPI's Fortran or "
      "C++ bindings, a function which the vendor lacks. Build it again with our mpifort or "
      "mpicxx, or choose a wrapper for its own MPI.");
}

struct native_binding {
  struct mpi_exports parts;
  const char *lacking;
};

static bool is_language_bindings(const elf_object *part) {
  const struct mpi_library *library = vendor_soname_of(part);
  return library && library->part != C_PART && !links_our_libraries(part);
}

/* The definition in a native MPI's language bindings, or else in its other libraries. */
static void *definition_in(const struct mpi_exports *parts, bool language_bindings,
                           const char *name) {
  void *found = NULL;
  for (size_t i = 0; i < parts->count && !found; i++)
    if (is_language_bindings(&parts->items[i].object) == language_bindings)
      found = elf_definition(&parts->items[i].object, name);
  return found;
}

static bool redirect(const struct symbol_reference *reference, void *context, uintptr_t *target) {
  struct native_binding *binding = context;
  const char *name = reference->name;
  bool is_in_core = definition_in(&binding->parts, false, name);
  if (!is_mpi_name(name)) {
    *target = (uintptr_t)contested_vendor_symbol(name, &binding->parts);
    if (is_in_core && reference->imported && !vendor_symbol(name)) binding->lacking = name;
    return *target;
  }
  *target = lifetime_function(name);
  if (!*target) *target = (uintptr_t)vendor_symbol(name);
  if (!*target) *target = (uintptr_t)definition_in(&binding->parts, true, name);
  if (*target) return true;
  if (!reference->imported || !(is_in_core || names_our_function(name))) return false;
  if (reference->weak) return true;
  binding->lacking = name;
  /* Bindings refer to every function, of which a library uses few. */
  *target = (uintptr_t)lacking_function;
  return names_our_function(name);
}

const char *bind_to_vendor(const elf_object *library) {
  struct native_binding binding = {.parts = exports_of_mpi_parts()};
  for (size_t i = 0; i < binding.parts.count; i++)
    if (is_language_bindings(&binding.parts.items[i].object))
      redirect_references(&binding.parts.items[i].object, redirect, &binding);
  binding.lacking = NULL;
  redirect_references(library, redirect, &binding);
  free(binding.parts.items);
  return binding.lacking;
}
