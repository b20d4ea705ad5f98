/* Whether a set of MPI libraries has all that a program takes from its own MPI. */
#ifndef TRAMPOLINE_RUN_NEEDS_H
#define TRAMPOLINE_RUN_NEEDS_H

#include "chosen_vendor.h"
#include "program.h"

/* The first symbol with a vendor's kind of name that `file` imports, and that neither the MPI's
 * `libraries` nor the program's `other` files define; or null. */
const char *missing_symbol(const struct dependency *file, const struct dependency *libraries,
                           const struct dependency *other);

/* Why a vendor of the program's own interface cannot serve it directly, or null if it can. The
 * caller frees it. `is_module` says that the program was opened with dlopen, and `ours` are the
 * libraries that would serve it otherwise. */
char *reason_to_translate(const struct program *program, bool is_module,
                          const struct vendor *vendor, const struct dependency *ours);

#endif
