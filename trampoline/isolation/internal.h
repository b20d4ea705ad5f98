/* What the files of this folder know of each other. */
#ifndef TRAMPOLINE_ISOLATION_INTERNAL_H
#define TRAMPOLINE_ISOLATION_INTERNAL_H

#include "../elf_object.h"

#include <stdint.h>

/* relocations.c */

/* Given a symbol that an object refers to, sets *target to where it should lead, or declines. */
typedef bool redirection(const char *name, const ElfW(Sym) * symbol, void *group,
                         uintptr_t *target);
/* `group` is passed on to `redirect`. Returns the number of references changed. */
size_t redirect_references(const elf_object *object, redirection *redirect, void *group);

/* forerunner.c */

struct forerunner {
  void *group;    /* its handle, which finds the symbols of the library and its dependencies */
  int descriptor; /* stays open, so that no other thread's forerunner gets the same name */
};

/* Loads `file` and its dependencies, and calls `visit` between their relocation and their
 * constructors. The new objects are those after `group` in the dynamic linker's list. If `visit`
 * was not called, the result has a null group and needs no closing. */
struct forerunner open_forerunner(const char *file, int flags, void (*visit)(void *group));
void close_forerunner(struct forerunner forerunner);

/* search_path.c */

/* The allocated path that dlopen(file) would take from the run path or $ORIGIN of the object at
 * `caller`, or null if `file` means the same from anywhere. */
char *locate_for_caller(const char *file, const void *caller);

/* dlsym_entry.c */

typedef void *symbol_finder(void *handle, const char *name);
/* Stands in for dlsym: it jumps to the function that choose_dlsym names. */
__attribute__((visibility("hidden"))) symbol_finder vendor_dlsym;
__attribute__((visibility("hidden"))) symbol_finder *choose_dlsym(void *handle, const char *name);

/* global_scope.c */

/* dlopen as it was when first used. UCX points every object's dlopen at its own, which calls the
 * one that we gave the vendor. */
void *system_dlopen(const char *file, int flags);
void *global_scope(void);
/* Adds the object that holds an address to the global scope. */
void make_global(const void *address);
void make_trampoline_global(void);

#endif
