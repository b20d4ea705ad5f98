/* Which objects are the vendor's, and where their references lead. */
#include "isolation.h"

#include "../report.h"
#include "internal.h"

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

static bool starts_with(const char *text, const char *start) {
  return strncmp(text, start, strlen(start)) == 0;
}

/* MPI_, PMPI_, MPIX_ and PMPIX_, and in lower case for Fortran. */
static bool is_mpi_name(const char *name) {
  if (*name == 'P' || *name == 'p') name++;
  if (*name != 'M' && *name != 'm') return false;
  return strncasecmp(name, "MPI_", 4) == 0 || strncasecmp(name, "MPIX_", 5) == 0;
}

static uintptr_t stand_in_for(const char *name) {
  if (strcmp(name, "dlopen") == 0) return (uintptr_t)vendor_dlopen;
  return strcmp(name, "dlsym") == 0 ? (uintptr_t)vendor_dlsym : 0;
}

static bool redirect(const char *name, const ElfW(Sym) * symbol, void *group, uintptr_t *target) {
  bool imported = symbol->st_shndx == SHN_UNDEF;
  if (!is_mpi_name(name)) return imported && (*target = stand_in_for(name));
  *target = (uintptr_t)dlsym(vendor_scope, name);
  if (!*target) *target = (uintptr_t)dlsym(group, name);
  /* A weak reference asks whether the vendor has the function. Ours does not count. */
  return *target || (imported && ELF64_ST_BIND(symbol->st_info) == STB_WEAK);
}

static bool is_program_interface(const char *soname) {
  return soname && (starts_with(soname, "libtrampoline") || starts_with(soname, "libmpi_abi."));
}

/* What was built against the trampoline is the program's, whoever opened it. */
static bool belongs_to_program(const elf_object *object) {
  const char *name = NULL;
  for (size_t i = 0; (name = elf_string(object, DT_NEEDED, i)); i++)
    if (is_program_interface(name)) return true;
  return is_program_interface(elf_string(object, DT_SONAME, 0));
}

static void adopt(const elf_object *object, void *group) {
  if (belongs_to_program(object)) return;
  size_t count = redirect_references(object, redirect, group);
  if (count) report_verbose("redirected %zu references of %s", count, object->dlpi_name);
  if (!vendor_is_adopted && elf_segment_at(object, dlsym(vendor_scope, "MPI_Init")))
    vendor_is_adopted = true;
}

static void adopt_new_objects(void *group) {
  if (!vendor_scope) vendor_scope = group;
  for (const struct link_map *map = elf_map_of(group)->l_next; map; map = map->l_next) {
    elf_object object = elf_object_of(map);
    adopt(&object, group);
  }
  dlerror();
}

struct handles {
  void **items;
  size_t count;
};

static void add_handle(struct handles *handles, void *handle) {
  for (size_t i = 0; i < handles->count; i++)
    if (handles->items[i] == handle) return;
  void **items = realloc(handles->items, (handles->count + 1) * sizeof *items);
  if (!items) report_fatal("out of memory while loading the MPI library");
  items[handles->count++] = handle;
  handles->items = items;
}

/* For libraries that were loaded without a forerunner. */
static void adopt_with_dependencies(void *group) {
  struct handles found = {0};
  add_handle(&found, group);
  for (size_t next = 0; next < found.count; next++) {
    elf_object object = elf_object_of(elf_map_of(found.items[next]));
    if (belongs_to_program(&object)) continue;
    adopt(&object, group);
    const char *name = NULL;
    for (size_t i = 0; (name = elf_string(&object, DT_NEEDED, i)); i++) {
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
  /* Closing a forerunner would undo RTLD_DEEPBIND, which anyway finds the vendor first. */
  struct forerunner forerunner = {0};
  if (!(flags & RTLD_DEEPBIND)) forerunner = open_forerunner(file, flags, adopt_new_objects);
  void *handle = system_dlopen(file, flags);
  if (vendor_scope == forerunner.group) vendor_scope = handle;
  if (forerunner.group)
    close_forerunner(forerunner);
  else if (handle)
    adopt_with_dependencies(handle);
  return handle;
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

__attribute__((used)) symbol_finder *choose_dlsym(void *handle, const char *name) {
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
  if (!vendor_is_adopted) adopt_with_dependencies(handle); /* it was loaded before us */
  for (size_t i = 0; i < helpers.count; i++) adopt_with_dependencies(helpers.items[i]);
  vendor_is_loaded = true;
  return handle;
}

const char *mpi_before_trampoline(void) {
  const struct link_map *map = elf_map_at(dlsym(global_scope(), "PMPI_Init"));
  if (!map || !*map->l_name) return NULL;
  elf_object object = elf_object_of(map);
  return belongs_to_program(&object) ? NULL : map->l_name;
}
