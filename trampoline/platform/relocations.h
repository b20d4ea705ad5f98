/* A loaded object's references to symbols: listing them, and changing where they lead. */
#ifndef TRAMPOLINE_RELOCATIONS_H
#define TRAMPOLINE_RELOCATIONS_H

#include "elf_object.h"

#include <stdint.h>

struct symbol_reference {
  const char *name;
  bool imported; /* the object does not define it itself */
  bool weak;
};

/* Sets *target to where a reference should lead, or declines. */
typedef bool redirection(const struct symbol_reference *reference, void *context,
                         uintptr_t *target);
/* Offers each reference to `redirect`. Returns the number that changed. */
size_t redirect_references(const elf_object *object, redirection *redirect, void *context);

/* The name of the first symbol that the object imports or copies and `wanted` accepts, or null. */
const char *find_import(const elf_object *object, bool (*wanted)(const char *name));

#endif
