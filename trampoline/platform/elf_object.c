#include "elf_object.h"

#include "../support/memory.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdint.h>
#include <string.h>

static int copy_if_same(elf_object *candidate, size_t size, void *result) {
  (void)size;
  elf_object *wanted = result;
  if (!elf_same_object(candidate, wanted)) return 0;
  *wanted = *candidate;
  return 1;
}

elf_object elf_object_of(void *handle) {
  struct link_map *map = NULL;
  dlinfo(handle, RTLD_DI_LINKMAP, &map);
  elf_object object = {.dlpi_addr = map->l_addr, .dlpi_name = map->l_name};
  dl_iterate_phdr(copy_if_same, &object);
  return object;
}

struct address_search {
  const void *address;
  elf_object *found;
};

static int copy_if_holder(elf_object *candidate, size_t size, void *request) {
  (void)size;
  const struct address_search *search = request;
  if (!elf_holds(candidate, search->address)) return 0;
  *search->found = *candidate;
  return 1;
}

/* Not dladdr, which searches the whole symbol table too. */
bool elf_object_at(const void *address, elf_object *found) {
  return address && dl_iterate_phdr(copy_if_holder, &(struct address_search){address, found});
}

static int append_object(elf_object *object, size_t size, void *result) {
  (void)size;
  struct elf_objects *objects = result;
  enum { BATCH = 64 };
  if (objects->count % BATCH == 0)
    objects->items = resized_or_exit(objects->items, (objects->count + BATCH) * sizeof *object);
  objects->items[objects->count++] = *object;
  return 0;
}

struct elf_objects elf_loaded_objects(void) {
  struct elf_objects objects = {0};
  dl_iterate_phdr(append_object, &objects);
  return objects;
}

static int copy_load_count(elf_object *object, size_t size, void *result) {
  (void)size;
  *(unsigned long long *)result = object->dlpi_adds;
  return 1;
}

unsigned long long elf_load_count(void) {
  unsigned long long count = 0;
  dl_iterate_phdr(copy_load_count, &count);
  return count;
}

bool elf_same_object(const elf_object *first, const elf_object *second) {
  return first->dlpi_name == second->dlpi_name && first->dlpi_addr == second->dlpi_addr;
}

bool elf_is_executable(const elf_object *object) { return !*object->dlpi_name; }

const char *elf_name(const elf_object *object) {
  return elf_is_executable(object) ? program_invocation_name : object->dlpi_name;
}

bool elf_holds(const elf_object *object, const void *address) {
  return elf_segment_at(object, address) != NULL;
}

void *elf_address(const elf_object *object, ElfW(Addr) offset) {
  return (void *)(object->dlpi_addr + offset);
}

const ElfW(Phdr) * elf_segment(const elf_object *object, ElfW(Word) type) {
  for (size_t i = 0; i < object->dlpi_phnum; i++)
    if (object->dlpi_phdr[i].p_type == type) return &object->dlpi_phdr[i];
  return NULL;
}

const ElfW(Phdr) * elf_segment_at(const elf_object *object, const void *address) {
  ElfW(Addr) offset = (ElfW(Addr))address - object->dlpi_addr;
  for (size_t i = 0; i < object->dlpi_phnum; i++) {
    const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
    if (segment->p_type == PT_LOAD && offset - segment->p_vaddr < segment->p_memsz) return segment;
  }
  return NULL;
}

static const ElfW(Dyn) * find_entry(const elf_object *object, ElfW(Sxword) tag, size_t index) {
  const ElfW(Phdr) *dynamic = elf_segment(object, PT_DYNAMIC);
  if (!dynamic) return NULL;
  for (const ElfW(Dyn) *entry = elf_address(object, dynamic->p_vaddr); entry->d_tag; entry++)
    if (entry->d_tag == tag && index-- == 0) return entry;
  return NULL;
}

size_t elf_number(const elf_object *object, ElfW(Sxword) tag) {
  const ElfW(Dyn) *entry = find_entry(object, tag, 0);
  return entry ? entry->d_un.d_val : 0;
}

const void *elf_table(const elf_object *object, ElfW(Sxword) tag) {
  ElfW(Addr) value = elf_number(object, tag);
  if (!value) return NULL;
  /* glibc has added the load address, unless the dynamic section is read-only. */
  const void *relocated = elf_address(object, value - object->dlpi_addr);
  return elf_segment_at(object, relocated) ? relocated : elf_address(object, value);
}

bool elf_names_contain(const elf_object *object, const char *text) {
  const char *names = elf_table(object, DT_STRTAB);
  const size_t size = elf_number(object, DT_STRSZ);
  for (size_t at = 0; at < size; at += strlen(names + at) + 1)
    if (strcasestr(names + at, text)) return true;
  return false;
}

static const char *dynamic_string(const elf_object *object, ElfW(Sxword) tag, size_t index) {
  const ElfW(Dyn) *entry = find_entry(object, tag, index);
  return entry ? (const char *)elf_table(object, DT_STRTAB) + entry->d_un.d_val : NULL;
}

const char *elf_soname(const elf_object *object) {
  const char *soname = dynamic_string(object, DT_SONAME, 0);
  return soname ? soname : "";
}

const char *elf_needed(const elf_object *object, size_t index) {
  return dynamic_string(object, DT_NEEDED, index);
}

static size_t round_up(size_t size, size_t unit) { return (size + unit - 1) / unit * unit; }

bool elf_has_note(const elf_object *object, const char *owner, unsigned type) {
  size_t name_size = strlen(owner) + 1;
  for (size_t i = 0; i < object->dlpi_phnum; i++) {
    const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
    if (segment->p_type != PT_NOTE) continue;
    if (!elf_segment_at(object, elf_address(object, segment->p_vaddr))) continue;
    size_t alignment = segment->p_align == 8 ? 8 : 4;
    size_t at = 0;
    while (at + sizeof(ElfW(Nhdr)) + name_size <= segment->p_filesz) {
      const ElfW(Nhdr) *note = elf_address(object, segment->p_vaddr + at);
      if (note->n_type == type && note->n_namesz == name_size &&
          memcmp(note + 1, owner, name_size) == 0)
        return true;
      at = round_up(at + sizeof *note + note->n_namesz, alignment);
      at = round_up(at + note->n_descsz, alignment);
    }
  }
  return false;
}
