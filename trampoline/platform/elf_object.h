/* Reading the objects that the dynamic linker has loaded: the program and its libraries. */
#ifndef TRAMPOLINE_ELF_OBJECT_H
#define TRAMPOLINE_ELF_OBJECT_H

#include <link.h>
#include <stdbool.h>

/* Valid while the object stays loaded. Only this folder reads its fields. */
typedef struct dl_phdr_info elf_object;

elf_object elf_object_of(void *handle);
/* Finds the object that holds an address; false if there is none. */
bool elf_object_at(const void *address, elf_object *found);

struct elf_objects {
  elf_object *items; /* the caller's to free */
  size_t count;
};
/* In the order of loading. The caller holds the dynamic linker's lock, or is a constructor. */
struct elf_objects elf_loaded_objects(void);
/* Grows whenever an object is loaded. */
unsigned long long elf_load_count(void);

bool elf_same_object(const elf_object *first, const elf_object *second);
bool elf_is_executable(const elf_object *object);
/* Its path as it was opened, or the program's name. */
const char *elf_name(const elf_object *object);
/* Empty if it has none. */
const char *elf_soname(const elf_object *object);
/* A library that it needs, by position; null after the last. */
const char *elf_needed(const elf_object *object, size_t index);
bool elf_holds(const elf_object *object, const void *address);
/* Whether one of its dynamic names has this text, in either case. */
bool elf_names_contain(const elf_object *object, const char *text);
bool elf_has_note(const elf_object *object, const char *owner, unsigned type);

/* For this folder. */

void *elf_address(const elf_object *object, ElfW(Addr) offset);
/* The first segment of a type, or null. */
const ElfW(Phdr) * elf_segment(const elf_object *object, ElfW(Word) type);
/* The loaded segment that holds an address, or null. */
const ElfW(Phdr) * elf_segment_at(const elf_object *object, const void *address);
/* An entry of the dynamic section; 0 or null if there is none. */
size_t elf_number(const elf_object *object, ElfW(Sxword) tag);
const void *elf_table(const elf_object *object, ElfW(Sxword) tag);

#endif
