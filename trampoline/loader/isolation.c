/* Which objects are the vendor's, and where their references lead. */
#include "isolation.h"

#include "../common/memory.h"
#include "../common/report.h"
#include "../common/text.h"
#include "../platform/dlsym_stand_in.h"
#include "../platform/dynamic_linker.h"
#include "../platform/early_access.h"
#include "../platform/relocations.h"
#include "../platform/search_path.h"
#include "generated_table.h"

#include <dlfcn.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* A handle that finds the symbols of the wrapper and of all that it links. */
static void *_Atomic vendor_scope;
static atomic_bool vendor_is_adopted;
static atomic_bool vendor_is_loaded;

static void *vendor_dlopen(const char *file, int flags);
static finder_chooser choose_finder;

/* MPI_, PMPI_, MPIX_ and PMPIX_, and in lower case for Fortran. */
static bool is_mpi_name(const char *name) {
  if (*name == 'P' || *name == 'p') name++;
  if (*name != 'M' && *name != 'm') return false;
  return strncasecmp(name, "MPI_", 4) == 0 || strncasecmp(name, "MPIX_", 5) == 0;
}

static uintptr_t stand_in_for(const char *name) {
  if (strcmp(name, "dlopen") == 0) return (uintptr_t)vendor_dlopen;
  return strcmp(name, "dlsym") == 0 ? (uintptr_t)dlsym_stand_in_for(choose_finder) : 0;
}

static bool redirect(const struct symbol_reference *reference, void *group, uintptr_t *target) {
  const char *name = reference->name;
  if (!is_mpi_name(name)) return reference->imported && (*target = stand_in_for(name));
  *target = (uintptr_t)dlsym(vendor_scope, name);
  if (!*target) *target = (uintptr_t)dlsym(group, name);
  /* A weak reference asks whether the vendor has the function. Ours does not count. */
  return *target || (reference->imported && reference->weak);
}

static bool is_program_interface(const char *soname) {
  return text_starts_with(soname, "libtrampoline") || text_starts_with(soname, "libmpi_abi.");
}

/* What was built against the trampoline is the program's, whoever opened it. */
static bool belongs_to_program(const elf_object *object) {
  const char *name = NULL;
  for (size_t i = 0; (name = elf_needed(object, i)); i++)
    if (is_program_interface(name)) return true;
  return is_program_interface(elf_soname(object));
}

static void adopt(const elf_object *object, void *group) {
  if (belongs_to_program(object)) return;
  if (!vendor_scope) vendor_scope = group;
  size_t count = redirect_references(object, redirect, group);
  if (count) report_verbose("redirected %zu references of %s", count, elf_name(object));
  if (!vendor_is_adopted && elf_holds(object, dlsym(vendor_scope, "MPI_Init")))
    vendor_is_adopted = true;
  dlerror();
}

struct handles {
  void **items;
  size_t count;
};

static void add_handle(struct handles *handles, void *handle) {
  for (size_t i = 0; i < handles->count; i++)
    if (handles->items[i] == handle) return;
  handles->items = resized_or_exit(handles->items, (handles->count + 1) * sizeof handle);
  handles->items[handles->count++] = handle;
}

/* For libraries that were loaded unseen. */
static void adopt_with_dependencies(void *group) {
  struct handles found = {0};
  add_handle(&found, group);
  for (size_t next = 0; next < found.count; next++) {
    elf_object object = elf_object_of(found.items[next]);
    if (belongs_to_program(&object)) continue;
    adopt(&object, group);
    const char *name = NULL;
    for (size_t i = 0; (name = elf_needed(&object, i)); i++) {
      void *dependency = system_dlopen(name, RTLD_LAZY | RTLD_NOLOAD);
      if (!dependency) continue;
      add_handle(&found, dependency);
      dlclose(dependency); /* `group` keeps it loaded */
    }
  }
  free(found.items);
  dlerror();
}

static void *open_and_adopt(const char *file, int flags) {
  bool too_late = false;
  void *handle = open_and_visit(file, flags, adopt, &too_late);
  if (too_late) adopt_with_dependencies(handle);
  return handle;
}

/* The global scope is searched before a module's own libraries. Open MPI puts itself there, so a
 * trampoline that was opened with RTLD_LOCAL must get there first. */
static void make_trampoline_global(void) {
  elf_object trampoline;
  if (dlsym(global_scope(), "mpitrampoline_init")) return;
  if (!elf_object_at(trampoline_slot_names, &trampoline)) return;
  /* A profiling tool that stands before us in the module's scope stays before us. */
  for (size_t slot = 0; slot < trampoline_slot_count; slot++) {
    const char *name = trampoline_slot_names[slot];
    const void *first = dlsym(RTLD_DEFAULT, name);
    if (!elf_holds(&trampoline, first) && !dlsym(global_scope(), name)) make_global(first);
  }
  make_global(trampoline_slot_names);
}

/* A plug-in need not link the vendor: with a program that does, it is in the global scope. */
static void prepare_global_scope(int flags) {
  static atomic_bool vendor_is_global;
  if (vendor_is_global) return;
  if (vendor_is_loaded || flags & RTLD_GLOBAL) make_trampoline_global();
  if (!vendor_is_loaded) return; /* opening it now would run its constructors out of order */
  make_global(dlsym(vendor_scope, "MPI_Init"));
  vendor_is_global = true;
}

static void *vendor_dlopen(const char *file, int flags) {
  if (!file || !*file) return system_dlopen(file, flags);
  if (flags & RTLD_GLOBAL || !(flags & RTLD_NOLOAD)) prepare_global_scope(flags);
  char *located = locate_for_caller(file, __builtin_return_address(0));
  const char *path = located ? located : file;
  void *handle = flags & RTLD_NOLOAD ? system_dlopen(path, flags) : open_and_adopt(path, flags);
  free(located);
  return handle;
}

static void *find_in_vendor(void *handle, const char *name) {
  (void)handle;
  return dlsym(vendor_scope, name);
}

static void *find_stand_in(void *handle, const char *name) {
  (void)handle;
  return (void *)stand_in_for(name);
}

static symbol_finder *choose_finder(void *handle, const char *name) {
  if (stand_in_for(name)) return find_stand_in;
  bool sees_program = handle == RTLD_DEFAULT || handle == global_scope();
  return sees_program && is_mpi_name(name) ? find_in_vendor : dlsym;
}

/* They are adopted with the wrapper, when there is a vendor to lead them to. */
static struct handles helpers;

void *open_helper_library(const char *file, int flags) {
  make_trampoline_global(); /* it may link the vendor */
  void *handle = system_dlopen(file, flags);
  if (handle) add_handle(&helpers, handle);
  if (handle) report_verbose("preloaded %s", file);
  return handle;
}

void *open_wrapper_library(const char *file, int flags) {
  void *handle = open_and_adopt(file, flags);
  if (!handle) return NULL;
  vendor_scope = handle;
  if (!vendor_is_adopted) adopt_with_dependencies(handle); /* it was loaded before us */
  for (size_t i = 0; i < helpers.count; i++) adopt_with_dependencies(helpers.items[i]);
  vendor_is_loaded = true;
  return handle;
}

const char *mpi_before_trampoline(void) {
  elf_object first;
  if (!elf_object_at(dlsym(global_scope(), "PMPI_Init"), &first)) return NULL;
  return elf_is_executable(&first) || belongs_to_program(&first) ? NULL : elf_name(&first);
}
