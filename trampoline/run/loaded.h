/* The audit module's record of the objects in the process. The dynamic linker's lock guards it. */
#ifndef TRAMPOLINE_RUN_LOADED_H
#define TRAMPOLINE_RUN_LOADED_H

#include "program.h"

#include <stdint.h>

/* An object is on the side of the one that asked for it, unless it begins another. */
enum side {
  PROGRAM_SIDE,
  SERVING_SIDE,   /* what stands in for the program's MPI: our libraries, or the vendor's */
  TRAMPOLINE_SIDE /* libtrampoline, the wrapper and its vendor, whose requests we leave alone */
};

void loaded_add(uintptr_t identity, const struct dependency *file, enum side side);
void loaded_remove(uintptr_t identity);
enum side side_of(uintptr_t identity);
/* Whether the object stands in for dlopen, and calls the real one for others. */
bool forwards_dlopen(uintptr_t identity);

/* A load is the start of the program or one dlopen, with all the libraries that it brings. */
void load_has_ended(void);
bool program_has_started(void);
/* What the process will consist of after this load. It takes a process to find out, once a load. */
const struct program *program_after_load(void);

#endif
