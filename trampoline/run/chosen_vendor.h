/* The MPI behind the wrapper that this process gets, learnt from files without loading either. */
#ifndef TRAMPOLINE_CHOSEN_VENDOR_H
#define TRAMPOLINE_CHOSEN_VENDOR_H

#include "interfaces.h"
#include "trampoline/platform/dependencies.h"

struct vendor {
  char *wrapper_path;
  char *why_chosen;
  /* Its C library, then its other parts. Empty where only the trampoline could tell what is wrong
   * with the wrapper. */
  struct dependency *libraries;
  const struct interface *interface; /* null if its soname is none of mpi_libraries */
};

/* The first call chooses, and stops the process if no wrapper can be chosen. */
const struct vendor *chosen_vendor(void);

/* The vendor's library that stands in for one of the same interface, or null. */
const struct dependency *vendor_part(const struct vendor *vendor, enum library_part part);
/* The path of a library that is a piece of the vendor, such as libopen-pal.so.40, or null. */
char *vendor_piece(const struct vendor *vendor, const char *name);

#endif
