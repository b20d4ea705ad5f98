/* Looking up what a loaded object itself defines and exports. */
#ifndef TRAMPOLINE_ELF_EXPORTS_H
#define TRAMPOLINE_ELF_EXPORTS_H

#include "elf_object.h"

#include <stdint.h>

/* Valid while the object stays loaded. It finds nothing in one without a GNU hash table. */
struct elf_exports {
  elf_object object;
  const struct gnu_hash_header *header;
  const ElfW(Sym) * symbols;
  const char *names;
};

struct elf_exports elf_exports_of(const elf_object *object);
bool elf_is_defined_twice(const struct elf_exports exports[], size_t count, const char *symbol);
/* Null if there is none. */
void *elf_definition(const elf_object *object, const char *symbol);

#endif
