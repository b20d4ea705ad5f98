#include "vendor_scope.h"

#include "../support/memory.h"
#include "recognition.h"

#include <dlfcn.h>
#include <stdlib.h>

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

struct mpi_exports exports_of_mpi_parts(void) {
  const struct elf_objects parts = loaded_mpi_parts();
  struct elf_exports *items = resized_or_exit(NULL, (parts.count + 1) * sizeof *items);
  for (size_t i = 0; i < parts.count; i++) items[i] = elf_exports_of(&parts.items[i]);
  free(parts.items);
  return (struct mpi_exports){items, parts.count};
}

void *contested_vendor_symbol(const char *name, const struct mpi_exports *parts) {
  void *found = elf_is_defined_twice(parts->items, parts->count, name) ? vendor_symbol(name) : NULL;
  for (size_t i = 0; found && i < parts->count; i++)
    if (elf_holds(&parts->items[i].object, found)) return found;
  return NULL;
}
