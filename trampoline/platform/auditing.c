#include "auditing.h"

#include "elf_symbols.h"
#include "process.h"
#include "trampoline/support/memory.h"
#include "trampoline/support/report.h"
#include "trampoline/support/text.h"

#include <errno.h>
#include <gnu/libc-version.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <unistd.h>

static bool glibc_is_at_least(const char *version) {
  return strverscmp(gnu_get_libc_version(), version) >= 0;
}

char *main_program_path(void) {
  bool started_by_kernel = getauxval(AT_BASE); /* and not as an argument of the dynamic linker */
  return path_without_links(started_by_kernel ? "/proc/self/exe" : program_invocation_name);
}

static char **const *program_environment;

void find_program_environment(const struct elf_file *object, uintptr_t base) {
  struct elf_symbol variable;
  if (!program_environment && elf_file_defines(object, "__environ", &variable))
    program_environment = (char **const *)(base + variable.address);
}

/* It is null until the program's C library has started, and after clearenv. */
void follow_program_environment(void) {
  static char *empty[] = {NULL};
  static bool was_set;
  char **current = program_environment ? *program_environment : NULL;
  if (current || was_set) environ = current ? current : empty;
  if (current) was_set = true;
}

#define SPARE_STORAGE "glibc.rtld.optional_static_tls="
enum { DEFAULT_SPARE_STORAGE = 512 };

/* The last setting counts. */
static size_t spare_storage(const char *tunables) {
  size_t size = DEFAULT_SPARE_STORAGE;
  while ((tunables = strstr(tunables, SPARE_STORAGE)))
    size = strtoul(tunables += strlen(SPARE_STORAGE), NULL, 0);
  return size;
}

/* The kernel's own record goes with /proc/self/exe, also for a script. */
static char **original_arguments(void) {
  FILE *file = fopen("/proc/self/cmdline", "re");
  if (!file) return NULL;
  char **arguments = NULL;
  for (size_t count = 0, capacity = 0;; count++) {
    arguments = resized_or_exit(arguments, (count + 1) * sizeof *arguments);
    arguments[count] = NULL;
    if (getdelim(&arguments[count], &capacity, '\0', file) >= 0) continue;
    free(arguments[count]);
    arguments[count] = NULL;
    (void)fclose(file);
    return arguments;
  }
}

void start_again(void) {
  char *program = realpath("/proc/self/exe", NULL);
  char **arguments = original_arguments();
  if (program && arguments) execv(program, arguments);
  for (size_t i = 0; arguments && arguments[i]; i++) free(arguments[i]);
  free(arguments);
  free(program);
}

/* The setting came with glibc 2.32. The margin saves further starts, and leaves room for libraries
 * that are opened later. */
bool reserve_thread_storage(size_t needed) {
  enum { MARGIN = 4096 };
  const char *tunables = getenv("GLIBC_TUNABLES");
  if (needed <= spare_storage(tunables ? tunables : "") || !glibc_is_at_least("2.32")) return false;
  char *more = text_format("%s%s" SPARE_STORAGE "%zu", tunables ? tunables : "",
                           tunables ? ":" : "", needed + MARGIN);
  const bool is_set = setenv("GLIBC_TUNABLES", more, 1) == 0;
  free(more);
  return is_set;
}

void make_room_for_thread_storage(const struct elf_file *library) {
  static size_t needed;
  ElfW(Phdr) segment;
  for (size_t i = 0; elf_file_segment(library, i, &segment); i++)
    if (segment.p_type == PT_TLS) needed += segment.p_memsz + segment.p_align;
  if (!reserve_thread_storage(needed)) return;
  report_verbose("starting again with GLIBC_TUNABLES=%s", getenv("GLIBC_TUNABLES"));
  /* Under an emulator that fails. Few libraries need their storage this early, so go on. */
  start_again();
}

static int protection_at(const struct elf_file *file, size_t address) {
  ElfW(Phdr) segment;
  for (size_t i = 0; elf_file_segment(file, i, &segment); i++)
    if (segment.p_type == PT_LOAD && address - segment.p_vaddr < segment.p_memsz)
      return PROT_READ | (segment.p_flags & PF_W ? PROT_WRITE : 0) |
             (segment.p_flags & PF_X ? PROT_EXEC : 0);
  return PROT_READ;
}

static void protect(const ElfW(Sym) * entry, int protection, const char *name) {
  size_t within_page = (uintptr_t)entry % (size_t)getpagesize();
  if (mprotect((char *)entry - within_page, within_page + sizeof *entry, protection) != 0)
    report_fatal("cannot redirect %s: mprotect: %s. Allow the program to change the protection of "
                 "its own memory.",
                 name, strerror(errno));
}

/* la_symbind would miss the calls of a program that was compiled with -fno-plt, as conda's are. */
uintptr_t replace_definition(const struct elf_file *library, uintptr_t base, const char *name,
                             uintptr_t replacement) {
  struct elf_symbol symbol;
  if (!elf_file_defines(library, name, &symbol)) return 0;
  ElfW(Sym) *entry = (ElfW(Sym) *)(base + symbol.entry);
  protect(entry, PROT_READ | PROT_WRITE, name);
  entry->st_value = replacement - base;
  entry->st_other = ELF64_ST_VISIBILITY(entry->st_other); /* POWER: no second entry point */
  protect(entry, protection_at(library, symbol.entry), name);
  return base + symbol.address;
}
