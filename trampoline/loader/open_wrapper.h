/* Opening and checking a libwrapper.so, or an MPI library with the prebuilt wrapper for it, for the
 * trampoline and for the mpitrampoline command. A process opens one wrapper and never closes it. On
 * failure these return null or false and set *why to an allocated message with the cause and the
 * cure. */
#ifndef TRAMPOLINE_OPEN_WRAPPER_H
#define TRAMPOLINE_OPEN_WRAPPER_H

#include <mpitrampoline-wrapper.h>
#include <stdbool.h>

/* dlopen, or a function that stands in for it. */
typedef void *library_opener(const char *file, int flags);
typedef void *symbol_lookup(const char *name);

/* Opens the libraries of MPITRAMPOLINE_PRELOAD, in the global scope. */
bool preload_libraries(library_opener *open_library, char **why);
/* Without `lookup`, the vendor's symbols are those that the wrapper's handle finds. */
const struct mpt_wrapper *open_wrapper(const char *path, library_opener *open_library,
                                       symbol_lookup *lookup, char **why);
/* It fills in the host's size, version and `find_symbol`. */
const struct mpt_binding *bind_wrapper(const struct mpt_wrapper *wrapper, struct mpt_host offer,
                                       char **why);

#endif
