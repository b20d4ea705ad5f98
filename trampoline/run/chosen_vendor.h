/* The MPI behind the wrapper that this process gets, learnt from files without loading either. */
#ifndef TRAMPOLINE_CHOSEN_VENDOR_H
#define TRAMPOLINE_CHOSEN_VENDOR_H

#include "interfaces.h"

struct vendor {
  char *wrapper_path;
  char *why_chosen;
  /* It begins with its C library. Null where only the trampoline could tell what is wrong. */
  struct dependency *libraries;
  const struct interface *interface; /* null if it is unknown */
};

/* The first call chooses, and stops the process if no wrapper can be chosen. */
const struct vendor *chosen_vendor(void);

/* Its C library, those of its language bindings, and Open MPI's pieces. */
const struct dependency *vendor_parts(void);
/* The one that stands in for a library of the same interface, or null. */
const struct dependency *vendor_part(enum library_part part);
/* The path of a file in the C library's folder, for the caller to free, or null. */
char *beside_vendor(const char *name);

#endif
