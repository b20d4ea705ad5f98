#include "elf_object.h"

#include <dlfcn.h>
#include <string.h>

struct link_map *elf_map_at(const void *address) {
  Dl_info symbol;
  void *map = NULL;
  return dladdr1(address, &symbol, &map, RTLD_DL_LINKMAP) ? map : NULL;
}

struct link_map *elf_map_of(void *handle) {
  struct link_map *map = NULL;
  dlinfo(handle, RTLD_DI_LINKMAP, &map);
  return map;
}

static int copy_if_same(elf_object *candidate, size_t size, void *result) {
  (void)size;
  elf_object *wanted = result;
  if (candidate->dlpi_name != wanted->dlpi_name) return 0;
  wanted->dlpi_phdr = candidate->dlpi_phdr;
  wanted->dlpi_phnum = candidate->dlpi_phnum;
  return 1;
}

elf_object elf_object_of(const struct link_map *map) {
  elf_object object = {.dlpi_addr = map->l_addr, .dlpi_name = map->l_name};
  dl_iterate_phdr(copy_if_same, &object);
  return object;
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

const char *elf_string(const elf_object *object, ElfW(Sxword) tag, size_t index) {
  const ElfW(Dyn) *entry = find_entry(object, tag, index);
  return entry ? (const char *)elf_table(object, DT_STRTAB) + entry->d_un.d_val : NULL;
}

static size_t round_up(size_t size, size_t unit) { return (size + unit - 1) / unit * unit; }

bool elf_has_note(const elf_object *object, const char *name, ElfW(Word) type) {
  size_t name_size = strlen(name) + 1;
  for (size_t i = 0; i < object->dlpi_phnum; i++) {
    const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
    if (segment->p_type != PT_NOTE) continue;
    if (!elf_segment_at(object, elf_address(object, segment->p_vaddr))) continue;
    size_t alignment = segment->p_align == 8 ? 8 : 4;
    size_t at = 0;
    while (at + sizeof(ElfW(Nhdr)) + name_size <= segment->p_filesz) {
      const ElfW(Nhdr) *note = elf_address(object, segment->p_vaddr + at);
      if (note->n_type == type && note->n_namesz == name_size &&
          memcmp(note + 1, name, name_size) == 0)
        return true;
      at = round_up(at + sizeof *note + note->n_namesz, alignment);
      at = round_up(at + note->n_descsz, alignment);
    }
  }
  return false;
}
