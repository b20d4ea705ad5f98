/* Reading the objects that the dynamic linker has loaded. */
#ifndef TRAMPOLINE_ELF_OBJECT_H
#define TRAMPOLINE_ELF_OBJECT_H

#include <link.h>
#include <stdbool.h>

typedef struct dl_phdr_info elf_object;

/* The object that holds an address, or null. Slow: it searches the symbol table too. */
struct link_map *elf_map_at(const void *address);
struct link_map *elf_map_of(void *handle);
elf_object elf_object_of(const struct link_map *map);

void *elf_address(const elf_object *object, ElfW(Addr) offset);
/* The first segment of a type, or null. */
const ElfW(Phdr) * elf_segment(const elf_object *object, ElfW(Word) type);
/* The loaded segment that holds an address, or null. */
const ElfW(Phdr) * elf_segment_at(const elf_object *object, const void *address);

/* An entry of the dynamic section; 0 or null if there is none. */
size_t elf_number(const elf_object *object, ElfW(Sxword) tag);
const void *elf_table(const elf_object *object, ElfW(Sxword) tag);
/* The string of the entry with this tag and index, such as the second DT_NEEDED, or null. */
const char *elf_string(const elf_object *object, ElfW(Sxword) tag, size_t index);

bool elf_has_note(const elf_object *object, const char *name, ElfW(Word) type);

#endif
