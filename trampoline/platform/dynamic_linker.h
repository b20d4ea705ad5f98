/* What we ask of glibc's dynamic linker beyond dlopen and dlsym. */
#ifndef TRAMPOLINE_DYNAMIC_LINKER_H
#define TRAMPOLINE_DYNAMIC_LINKER_H

/* dlopen as it was when first used. UCX points every object's dlopen at its own, which calls the
 * one that we gave the vendor. */
void *system_dlopen(const char *file, int flags);

/* A handle for the program, its libraries, and what was opened with RTLD_GLOBAL. */
void *global_scope(void);
/* Adds the library that holds an address, with those that it needs, to the global scope. */
void make_global(const void *address);

/* Calls a function under the lock that dlopen holds while it runs constructors. The lock is
 * recursive, so the function may open libraries. */
void with_dynamic_linker_locked(void (*function)(void *argument), void *argument);

#endif
