/* The audit module's record of the objects in the process. The dynamic linker's lock guards it. */
#ifndef TRAMPOLINE_LOADED_H
#define TRAMPOLINE_LOADED_H

#include "program.h"

#include <stdint.h>

/* An object is on the side of the one that asked for it, unless it begins another. */
enum side {
  PROGRAM_SIDE,
  SERVING_SIDE,   /* what stands in for the program's MPI: our libraries, or the vendor's */
  TRAMPOLINE_SIDE /* libtrampoline, the wrapper and its vendor */
};

struct object {
  struct object *next;
  uintptr_t identity;
  char *path;
  struct search_scope scope;
  enum side side;
  bool forwards_dlopen; /* it stands in for dlopen, and calls the real one for others */
};

void loaded_add(uintptr_t identity, const struct dependency *file, enum side side);
void loaded_remove(uintptr_t identity);
/* Null if it was not added. */
const struct object *loaded_object(uintptr_t identity);
const struct object *main_object(void);

/* A load is the start of the program or one dlopen, with all the libraries that it brings. */
void load_has_ended(void);
bool program_has_started(void);
/* For a dlopen that asks for an MPI library itself. */
void expect_library(const char *name, const struct search_scope *scope,
                    const struct mpi_library *library);
/* What the process will consist of after this load. */
const struct program *program_after_load(void);

#endif
