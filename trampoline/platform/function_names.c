#include "function_names.h"

#include "../support/text.h"
#include "elf_file.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

static bool read_at(const struct elf_file *file, size_t offset, void *target, size_t size) {
  return offset <= file->size && size <= file->size - offset &&
         memcpy(target, file->bytes + offset, size);
}

/* The full symbol table has the functions that are not exported, as a program's are not. */
static char *name_in_sections(const struct elf_file *file, size_t address) {
  ElfW(Ehdr) header;
  ElfW(Shdr) table, names;
  ElfW(Sym) symbol;
  if (file->state != ELF_FILE_USABLE || !read_at(file, 0, &header, sizeof header)) return NULL;
  for (size_t i = 0; i < header.e_shnum; i++) {
    if (!read_at(file, header.e_shoff + i * sizeof table, &table, sizeof table) ||
        table.sh_type != SHT_SYMTAB ||
        !read_at(file, header.e_shoff + table.sh_link * sizeof names, &names, sizeof names))
      continue;
    for (size_t at = 0;
         at < table.sh_size && read_at(file, table.sh_offset + at, &symbol, sizeof symbol);
         at += sizeof symbol) {
      const size_t name = names.sh_offset + symbol.st_name;
      if (ELF64_ST_TYPE(symbol.st_info) == STT_FUNC && address - symbol.st_value < symbol.st_size &&
          name < file->size)
        return text_format("%.*s", (int)strnlen(file->bytes + name, file->size - name),
                           file->bytes + name);
    }
  }
  return NULL;
}

const char *file_of_code_at(const void *address) {
  Dl_info found;
  return dladdr(address, &found) && found.dli_fname ? found.dli_fname : "";
}

char *describe_code_at(const void *address) {
  Dl_info found;
  struct link_map *map = NULL;
  if (!dladdr1(address, &found, (void **)&map, RTLD_DL_LINKMAP)) return text_format("%p", address);
  const size_t within = (uintptr_t)address - map->l_addr;
  struct elf_file file = elf_file_open(*map->l_name ? map->l_name : "/proc/self/exe");
  char *name = name_in_sections(&file, within);
  elf_file_close(&file);
  if (!name) name = found.dli_sname ? text_copy(found.dli_sname) : text_format("%#zx", within);
  char *text = text_format("%s (%s)", name, basename(found.dli_fname));
  free(name);
  return text;
}
