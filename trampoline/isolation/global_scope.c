/* The global scope is searched before a module's own libraries. Open MPI puts itself there, so a
 * trampoline that was opened with RTLD_LOCAL must get there first. */
#include "../loader/generated_table.h"
#include "internal.h"

#include <dlfcn.h>

void *system_dlopen(const char *file, int flags) {
  static void *(*_Atomic function)(const char *, int);
  if (!function) function = dlopen;
  return (*function)(file, flags);
}

void *global_scope(void) {
  static void *_Atomic handle;
  if (!handle) handle = system_dlopen(NULL, RTLD_LAZY);
  return handle;
}

void make_global(const void *address) {
  const struct link_map *map = elf_map_at(address);
  if (map) system_dlopen(map->l_name, RTLD_LAZY | RTLD_NOLOAD | RTLD_GLOBAL);
}

void make_trampoline_global(void) {
  if (dlsym(global_scope(), "mpitrampoline_init")) return;
  /* A profiling tool that stands before us in the module's scope stays before us. */
  const void *inside = trampoline_slot_names;
  elf_object trampoline = elf_object_of(elf_map_at(inside));
  for (size_t slot = 0; slot < trampoline_slot_count; slot++) {
    const char *name = trampoline_slot_names[slot];
    const void *first = dlsym(RTLD_DEFAULT, name);
    if (!elf_segment_at(&trampoline, first) && !dlsym(global_scope(), name)) make_global(first);
  }
  make_global(inside);
}
