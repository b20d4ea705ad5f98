/* A launcher starts spawned children in its own environment, which lacks the audit module. So the
 * vendor is asked to spawn `mpitrampoline run COMMAND` in place of COMMAND. */
#ifndef TRAMPOLINE_SPAWNED_CHILDREN_H
#define TRAMPOLINE_SPAWNED_CHILDREN_H

#include "trampoline/platform/elf_file.h"

#include <stdint.h>

/* Does so if the library, just mapped at `base`, is the vendor's C library. */
void cover_spawned_children(const struct elf_file *library, uintptr_t base);
/* Children get this wrapper, which the trampoline has opened, rather than chosen_vendor's. */
void spawn_with_wrapper(const char *path);

#endif
