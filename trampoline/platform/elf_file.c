#include "elf_file.h"

#include "own_header.h"

#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static bool lies_within(const struct elf_file *file, size_t offset, size_t size) {
  return offset <= file->size && size <= file->size - offset;
}

static bool copy_out(const struct elf_file *file, size_t offset, void *target, size_t size) {
  if (!lies_within(file, offset, size)) return false;
  memcpy(target, file->bytes + offset, size);
  return true;
}

/* False after the last one, or past the end of the file. */
static bool read_segment(const struct elf_file *file, size_t index, ElfW(Phdr) * segment) {
  ElfW(Ehdr) header;
  return copy_out(file, 0, &header, sizeof header) && index < header.e_phnum &&
         copy_out(file, header.e_phoff + index * sizeof *segment, segment, sizeof *segment);
}

static enum elf_file_state examine(const struct elf_file *file) {
  ElfW(Ehdr) header;
  if (!copy_out(file, 0, &header, sizeof header) || memcmp(header.e_ident, ELFMAG, SELFMAG) != 0)
    return ELF_FILE_NOT_ELF;
  if (header.e_ident[EI_CLASS] != own_elf_header.e_ident[EI_CLASS] ||
      header.e_machine != own_elf_header.e_machine)
    return ELF_FILE_OTHER_MACHINE;
  ElfW(Phdr) segment;
  if (header.e_phentsize != sizeof segment) return ELF_FILE_NOT_ELF;
  for (size_t i = 0; i < header.e_phnum; i++)
    if (!read_segment(file, i, &segment) ||
        (segment.p_type == PT_LOAD && !lies_within(file, segment.p_offset, segment.p_filesz)))
      return ELF_FILE_TRUNCATED;
  return ELF_FILE_USABLE;
}

static struct elf_file map_file(int descriptor) {
  struct stat status;
  if (fstat(descriptor, &status) != 0) return (struct elf_file){.state = ELF_FILE_UNREADABLE};
  if (S_ISDIR(status.st_mode)) return (struct elf_file){.state = ELF_FILE_DIRECTORY};
  if (!S_ISREG(status.st_mode)) return (struct elf_file){.state = ELF_FILE_SPECIAL};
  if (status.st_size == 0) return (struct elf_file){.state = ELF_FILE_NOT_ELF};
  struct elf_file file = {.size = (size_t)status.st_size};
  file.bytes = mmap(NULL, file.size, PROT_READ, MAP_PRIVATE, descriptor, 0);
  if (file.bytes == MAP_FAILED) return (struct elf_file){.state = ELF_FILE_UNREADABLE};
  file.state = examine(&file);
  return file;
}

struct elf_file elf_file_open(const char *path) {
  int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (descriptor < 0) return (struct elf_file){.state = ELF_FILE_UNREADABLE};
  struct elf_file file = map_file(descriptor);
  close(descriptor);
  return file;
}

void elf_file_close(struct elf_file *file) {
  if (file->bytes) munmap((void *)file->bytes, file->size);
  *file = (struct elf_file){.state = ELF_FILE_UNREADABLE};
}

bool elf_file_segment(const struct elf_file *file, size_t index, ElfW(Phdr) * segment) {
  return file->state == ELF_FILE_USABLE && read_segment(file, index, segment);
}

/* The entry of the dynamic section with this tag and index. */
static bool find_entry(const struct elf_file *file, ElfW(Sxword) tag, size_t index, size_t *value) {
  ElfW(Phdr) segment;
  ElfW(Dyn) entry;
  for (size_t i = 0; elf_file_segment(file, i, &segment); i++) {
    if (segment.p_type != PT_DYNAMIC) continue;
    for (size_t at = segment.p_offset; copy_out(file, at, &entry, sizeof entry) && entry.d_tag;
         at += sizeof entry) {
      *value = entry.d_un.d_val;
      if (entry.d_tag == tag && index-- == 0) return true;
    }
  }
  return false;
}

size_t elf_file_number(const struct elf_file *file, ElfW(Sxword) tag) {
  size_t value = 0;
  return find_entry(file, tag, 0, &value) ? value : 0;
}

/* The bytes that would be loaded at an address, and how many follow in their segment. */
static const char *bytes_at(const struct elf_file *file, size_t address, size_t *available) {
  ElfW(Phdr) segment;
  for (size_t i = 0; elf_file_segment(file, i, &segment); i++) {
    size_t within = address - segment.p_vaddr;
    if (segment.p_type != PT_LOAD || within >= segment.p_filesz) continue;
    *available = segment.p_filesz - within;
    return file->bytes + segment.p_offset + within;
  }
  return NULL;
}

bool elf_file_read(const struct elf_file *file, size_t address, void *target, size_t size) {
  size_t available = 0;
  const char *bytes = bytes_at(file, address, &available);
  return bytes && size <= available && memcpy(target, bytes, size);
}

const char *elf_file_string(const struct elf_file *file, size_t address) {
  size_t available = 0;
  const char *string = bytes_at(file, address, &available);
  return string && memchr(string, '\0', available) ? string : NULL;
}

bool elf_file_has_text(const struct elf_file *file, const char *text) {
  ElfW(Phdr) segment;
  for (size_t i = 0; elf_file_segment(file, i, &segment); i++)
    if (segment.p_type == PT_LOAD && !(segment.p_flags & PF_W) &&
        memmem(file->bytes + segment.p_offset, segment.p_filesz, text, strlen(text)))
      return true;
  return false;
}

static const char *dynamic_string(const struct elf_file *file, ElfW(Sxword) tag, size_t index) {
  size_t strings = 0;
  size_t offset = 0;
  bool found = find_entry(file, DT_STRTAB, 0, &strings) && find_entry(file, tag, index, &offset);
  return found ? elf_file_string(file, strings + offset) : NULL;
}

const char *elf_file_needed(const struct elf_file *file, size_t index) {
  return dynamic_string(file, DT_NEEDED, index);
}

const char *elf_file_run_path(const struct elf_file *file) {
  const char *run_path = dynamic_string(file, DT_RUNPATH, 0);
  return run_path ? run_path : dynamic_string(file, DT_RPATH, 0);
}

bool elf_file_is_program(const struct elf_file *file) {
  ElfW(Ehdr) header;
  return file->state == ELF_FILE_USABLE && copy_out(file, 0, &header, sizeof header) &&
         (header.e_type == ET_EXEC || elf_file_number(file, DT_FLAGS_1) & DF_1_PIE);
}

bool elf_file_needs(const struct elf_file *file, const char *library) {
  const char *name = NULL;
  for (size_t i = 0; (name = elf_file_needed(file, i)); i++)
    if (strcmp(name, library) == 0) return true;
  return false;
}

const char *elf_file_soname(const struct elf_file *file) {
  return dynamic_string(file, DT_SONAME, 0);
}
