/* dlopen runs a library's constructors before it returns. These let us see the library earlier:
 * after its relocation, and under the dynamic linker's lock. */
#ifndef TRAMPOLINE_EARLY_ACCESS_H
#define TRAMPOLINE_EARLY_ACCESS_H

#include "elf_object.h"

/* `group` is a handle that finds the symbols of the opened library and of all that it needs. It is
 * valid during the call only. */
typedef void object_visitor(const elf_object *object, void *group);

/* dlopen, which shows each object that it loads to `visit`. That precedes their constructors where
 * the system allows it. Otherwise *too_late is set, and `visit` was not called. */
void *open_and_visit(const char *file, int flags, object_visitor *visit, bool *too_late);

/* From now on, shows `watch` each object that any other dlopen loads, before its constructors. It
 * misses those that do not see our symbols, or were linked without the compiler's start files. */
void watch_new_objects(void (*watch)(const elf_object *object));

#endif
