/* Reading a program or library that is not loaded. The file may be damaged in any way. */
#ifndef TRAMPOLINE_ELF_FILE_H
#define TRAMPOLINE_ELF_FILE_H

#include <link.h>
#include <stdbool.h>
#include <stddef.h>

enum elf_file_state {
  ELF_FILE_UNREADABLE, /* errno says why */
  ELF_FILE_DIRECTORY,
  ELF_FILE_SPECIAL,
  ELF_FILE_NOT_ELF,
  ELF_FILE_OTHER_MACHINE, /* another word size or processor; a search by glibc passes over it */
  ELF_FILE_TRUNCATED,     /* dlopen would map it, and die of SIGBUS */
  ELF_FILE_USABLE
};

struct elf_file {
  enum elf_file_state state;
  const char *bytes;
  size_t size;
};

struct elf_file elf_file_open(const char *path);
void elf_file_close(struct elf_file *file);

/* Null where the file has none or is not usable. The strings last until it is closed. */
const char *elf_file_needed(const struct elf_file *file, size_t index);
/* DT_RUNPATH, else DT_RPATH: directories with colons between them. */
const char *elf_file_run_path(const struct elf_file *file);
const char *elf_file_soname(const struct elf_file *file);

bool elf_file_is_program(const struct elf_file *file);
bool elf_file_needs(const struct elf_file *file, const char *library);
/* Whether its code or constants contain a text. */
bool elf_file_has_text(const struct elf_file *file, const char *text);

/* For this folder. Addresses are those of the file as if loaded at 0; a bad one fails. */

bool elf_file_segment(const struct elf_file *file, size_t index, ElfW(Phdr) * segment);
/* An entry of the dynamic section; 0 if there is none. */
size_t elf_file_number(const struct elf_file *file, ElfW(Sxword) tag);
bool elf_file_read(const struct elf_file *file, size_t address, void *target, size_t size);
const char *elf_file_string(const struct elf_file *file, size_t address);

#endif
