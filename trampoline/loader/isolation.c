/* Which objects are the vendor's, and where their references lead. */
#include "isolation.h"

#include "../platform/dlsym_stand_in.h"
#include "../platform/dynamic_linker.h"
#include "../platform/early_access.h"
#include "../platform/relocations.h"
#include "../platform/search_path.h"
#include "../support/memory.h"
#include "../support/report.h"
#include "../support/text.h"
#include "generated_table.h"
#include "recognition.h"
#include "vendor_scope.h"

#include <dlfcn.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

struct handles {
  void **items;
  size_t count;
};

/* Those of MPITRAMPOLINE_PRELOAD. They are adopted when there is a vendor to lead them to. */
static struct handles helpers;
/* Another MPI's library, or one of ours in its place, was loaded before the vendor's. */
static atomic_bool vendor_has_rival;
static atomic_bool vendor_is_adopted;
static atomic_bool vendor_is_loaded;

static void *vendor_dlopen(const char *file, int flags);
static finder_chooser choose_finder;

static uintptr_t stand_in_for(const char *name) {
  if (name[0] != 'd' || name[1] != 'l') return 0; /* this sees each import of each plug-in */
  if (strcmp(name, "dlopen") == 0) return (uintptr_t)vendor_dlopen;
  return strcmp(name, "dlsym") == 0 ? (uintptr_t)dlsym_stand_in_for(choose_finder) : 0;
}

static void *unless_ours(void *address) {
  elf_object holder;
  return elf_object_at(address, &holder) && links_our_libraries(&holder) ? NULL : address;
}

static void *find_on_vendors_side(void *handle, const char *name) {
  (void)handle;
  void *found = vendor_symbol(name);
  for (size_t i = 0; i < helpers.count && !found; i++)
    found = unless_ours(dlsym(helpers.items[i], name));
  return found;
}

struct adoption {
  void *group;
  struct mpi_exports mpi_parts;
  const char *uncontested; /* the last such name: the linker sorts references by symbol */
};

static bool redirect(const struct symbol_reference *reference, void *context, uintptr_t *target) {
  struct adoption *adoption = context;
  const char *name = reference->name;
  if (!is_mpi_name(name)) {
    *target = reference->imported ? stand_in_for(name) : 0;
    if (*target || !vendor_has_rival || name == adoption->uncontested) return *target;
    *target = (uintptr_t)contested_vendor_symbol(name, &adoption->mpi_parts);
    if (!*target) adoption->uncontested = name;
    return *target;
  }
  *target = (uintptr_t)find_on_vendors_side(NULL, name);
  if (!*target) *target = (uintptr_t)unless_ours(dlsym(adoption->group, name));
  /* A weak reference asks whether the vendor has the function. Ours does not count. */
  return *target || (reference->imported && reference->weak && names_our_function(name));
}

static void adopt(const elf_object *object, void *group) {
  if (links_our_libraries(object)) return;
  if (!vendor_scope_is_set()) set_vendor_scope(group);
  struct adoption adoption = {.group = group};
  if (vendor_has_rival) adoption.mpi_parts = exports_of_mpi_parts();
  size_t count = redirect_references(object, redirect, &adoption);
  free(adoption.mpi_parts.items);
  if (count) report_verbose("redirected %zu references of %s", count, elf_name(object));
  if (!vendor_is_adopted && elf_holds(object, vendor_symbol("MPI_Init"))) vendor_is_adopted = true;
  dlerror();
}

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
    if (links_our_libraries(&object)) continue;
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
  make_global(vendor_symbol("MPI_Init"));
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

static void *find_stand_in(void *handle, const char *name) {
  (void)handle;
  return (void *)stand_in_for(name);
}

static symbol_finder *choose_finder(void *handle, const char *name) {
  if (stand_in_for(name)) return find_stand_in;
  bool sees_program = handle == RTLD_DEFAULT || handle == global_scope();
  bool is_vendors_to_answer = sees_program && is_mpi_name(name) &&
                              (names_our_function(name) || find_on_vendors_side(NULL, name));
  return is_vendors_to_answer ? find_on_vendors_side : dlsym;
}

void *open_helper_library(const char *file, int flags) {
  make_trampoline_global(); /* it may link the vendor */
  void *handle = system_dlopen(file, flags);
  if (handle) add_handle(&helpers, handle);
  if (handle) report_verbose("preloaded %s", file);
  return handle;
}

/* Another native MPI may have loaded the vendor, or libraries that they share, before us. */
static void *open_vendor(const char *file, int flags, bool after_native_mpi) {
  void *handle = open_and_adopt(file, flags);
  if (!handle) return NULL;
  set_vendor_scope(handle);
  if (!vendor_is_adopted || after_native_mpi) adopt_with_dependencies(handle);
  for (size_t i = 0; i < helpers.count; i++) adopt_with_dependencies(helpers.items[i]);
  vendor_is_loaded = true;
  return handle;
}

static bool is_mpi_soname(const char *name) { return mpi_library_named(name) != NULL; }

void *open_wrapper_library(const char *file, int flags) {
  struct elf_objects rivals = loaded_mpi_parts();
  vendor_has_rival = rivals.count > 0;
  bool after_native_mpi = false;
  for (size_t i = 0; i < rivals.count; i++)
    if (!links_our_libraries(&rivals.items[i])) after_native_mpi = true;
  free(rivals.items);
  /* A rival may have the soname that the wrapper asks for. Then only a path reaches the vendor. */
  char *vendor = vendor_has_rival ? locate_needed(file, is_mpi_soname) : NULL;
  if (!vendor) return open_vendor(file, flags, after_native_mpi);
  bool opened = open_vendor(vendor, flags, after_native_mpi);
  free(vendor);
  if (!opened) return NULL;
  prepare_global_scope(flags);
  return open_and_adopt(file, flags);
}

const char *mpi_before_trampoline(void) {
  elf_object first;
  if (!elf_object_at(dlsym(global_scope(), "PMPI_Init"), &first)) return NULL;
  return elf_is_executable(&first) || links_our_libraries(&first) ? NULL : elf_name(&first);
}
