#include "vendor_scope.h"

#include "recognition.h"

#include <dlfcn.h>
#include <stddef.h>

static void *_Atomic vendor_scope;

void set_vendor_scope(void *handle) { vendor_scope = handle; }
bool vendor_scope_is_set(void) { return vendor_scope != NULL; }
void *vendor_symbol(const char *name) { return dlsym(vendor_scope, name); }
bool find_vendor_library(elf_object *found) {
  return elf_object_at(vendor_symbol("MPI_Init"), found);
}

struct elf_objects loaded_mpi_parts(void) {
  struct elf_objects objects = elf_loaded_objects();
  size_t kept = 0;
  for (size_t i = 0; i < objects.count; i++)
    if (is_part_of_an_mpi(&objects.items[i])) objects.items[kept++] = objects.items[i];
  objects.count = kept;
  return objects;
}

void *contested_vendor_symbol(const char *name, const struct elf_objects *parts) {
  void *found = elf_count_definitions(parts, name) > 1 ? vendor_symbol(name) : NULL;
  for (size_t i = 0; found && i < parts->count; i++)
    if (elf_holds(&parts->items[i], found)) return found;
  return NULL;
}
