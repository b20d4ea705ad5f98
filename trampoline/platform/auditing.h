/* What an audit module of glibc's dynamic linker (see rtld-audit(7)) needs to know about it. */
#ifndef TRAMPOLINE_AUDITING_H
#define TRAMPOLINE_AUDITING_H

#include "elf_file.h"

#include <stdint.h>

/* The real path of the program that this process runs, for the caller to free, or null. */
char *main_program_path(void);

/* An audit module has a C library of its own, which does not see the program's setenv. Show each
 * loaded object to the first function. Call the second whenever the program may have run since
 * the last getenv: the array that was taken over then may have been freed. */
void find_program_environment(const struct elf_file *object, uintptr_t base);
void follow_program_environment(void);

/* Under an audit module, glibc sizes thread-local storage before it has seen the program's
 * libraries, and then refuses those that need much, such as jemalloc. Call this for each library
 * at start-up, before any code of the program has run: it starts the process again with more. */
void make_room_for_thread_storage(const struct elf_file *library);
/* Sets the environment for that. False if it has enough already. */
bool reserve_thread_storage(size_t needed);
/* With the environment as it is now. It returns only if that fails. */
void start_again(void);

/* Makes a function of a library that is loaded at `base`, and not yet relocated, resolve to
 * `replacement` in every lookup. Returns its true address, or 0 if it has no such function. */
uintptr_t replace_definition(const struct elf_file *library, uintptr_t base, const char *name,
                             uintptr_t replacement);

#endif
