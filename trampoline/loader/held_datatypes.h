#ifndef TRAMPOLINE_HELD_DATATYPES_H
#define TRAMPOLINE_HELD_DATATYPES_H

#include "../platform/elf_object.h"

#include <mpitrampoline-wrapper.h>

/* Tells the wrapper which predefined datatypes an object of the program can get hold of. The caller
 * holds the dynamic linker's lock. */
void announce_datatypes(const elf_object *object, const struct mpt_binding *binding);

#endif
