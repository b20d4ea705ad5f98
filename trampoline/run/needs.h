/* What a program takes from its own MPI, and so what can serve it. */
#ifndef TRAMPOLINE_NEEDS_H
#define TRAMPOLINE_NEEDS_H

#include "chosen_vendor.h"
#include "program.h"

/* The first symbol with a vendor's kind of name that `file` imports, and that neither the MPI's
 * `libraries` nor the program's `other` files define; or null. */
const char *missing_symbol(const struct dependency *file, const struct dependency *libraries,
                           const struct dependency *other);

/* For a vendor of the program's own interface. `ours` are the libraries that would serve it
 * otherwise. *reason says why, and is the caller's to free. */
bool is_served_directly(const struct program *program, const struct dependency *ours,
                        char **reason);

#endif
