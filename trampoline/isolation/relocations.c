/* Changes where a loaded object's references to symbols lead. */
#include "../report.h"
#include "internal.h"

#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* The relocations that store a symbol's address: for a call, in the GOT, and in ordinary data. */
#if defined __x86_64__ && defined __LP64__
enum { FOR_CALL = R_X86_64_JUMP_SLOT, IN_GOT = R_X86_64_GLOB_DAT, IN_DATA = R_X86_64_64 };
#elif defined __aarch64__ && defined __LP64__
enum { FOR_CALL = R_AARCH64_JUMP_SLOT, IN_GOT = R_AARCH64_GLOB_DAT, IN_DATA = R_AARCH64_ABS64 };
#elif defined __powerpc64__ && _CALL_ELF == 2
enum { FOR_CALL = R_PPC64_JMP_SLOT, IN_GOT = R_PPC64_GLOB_DAT, IN_DATA = R_PPC64_ADDR64 };
#else
#error "mpi-trampoline knows the relocations of x86-64, aarch64 and ppc64le only"
#endif

struct change {
  char *place;
  uintptr_t value;
};

struct changes {
  struct change *items;
  size_t count;
};

static void add_change(struct changes *changes, struct change change) {
  struct change *items = realloc(changes->items, (changes->count + 1) * sizeof *items);
  if (!items) report_fatal("out of memory while loading the MPI library");
  items[changes->count++] = change;
  changes->items = items;
}

static void collect_changes(const elf_object *object, ElfW(Sxword) table_tag, ElfW(Sxword) size_tag,
                            redirection *redirect, void *group, struct changes *changes) {
  const ElfW(Rela) *relocations = elf_table(object, table_tag);
  const ElfW(Sym) *symbols = elf_table(object, DT_SYMTAB);
  const char *names = elf_table(object, DT_STRTAB);
  size_t count = elf_number(object, size_tag) / sizeof *relocations;
  /* The relative relocations come first, and are most of a large library's. */
  for (size_t i = table_tag == DT_RELA ? elf_number(object, DT_RELACOUNT) : 0; i < count; i++) {
    const ElfW(Rela) *relocation = &relocations[i];
    size_t type = ELF64_R_TYPE(relocation->r_info);
    if (type != FOR_CALL && type != IN_GOT && type != IN_DATA) continue;
    const ElfW(Sym) *symbol = &symbols[ELF64_R_SYM(relocation->r_info)];
    const char *name = names + symbol->st_name;
    uintptr_t target = 0;
    if (!redirect(name, symbol, group, &target)) continue;

    char *place = elf_address(object, relocation->r_offset);
    uintptr_t addend = (uintptr_t)relocation->r_addend;
    uintptr_t current = 0;
    memcpy(&current, place, sizeof current);
    if (current == target + addend) continue;
    /* A variable that no longer holds what the dynamic linker stored was assigned since. */
    if (type == IN_DATA && current != (uintptr_t)dlsym(global_scope(), name) + addend) continue;
    add_change(changes, (struct change){place, target + addend});
  }
}

static char *page_of(char *address) { return address - (uintptr_t)address % (size_t)getpagesize(); }

/* The protection that the dynamic linker left at an address. */
static int protection_at(const elf_object *object, char *address) {
  const ElfW(Phdr) *relro = elf_segment(object, PT_GNU_RELRO);
  if (relro && address >= page_of(elf_address(object, relro->p_vaddr)) &&
      address < page_of(elf_address(object, relro->p_vaddr + relro->p_memsz)))
    return PROT_READ;
  ElfW(Word) flags = elf_segment_at(object, address)->p_flags;
  return PROT_READ | (flags & PF_W ? PROT_WRITE : 0) | (flags & PF_X ? PROT_EXEC : 0);
}

static void protect(const elf_object *object, char *page, int protection) {
  if (mprotect(page, (size_t)getpagesize(), protection) != 0)
    report_fatal("cannot redirect the MPI calls of %s: mprotect: %s. Allow the program to change "
                 "the protection of its own memory.",
                 object->dlpi_name, strerror(errno));
}

static void store(const struct change *change) {
  if ((uintptr_t)change->place % sizeof change->value == 0) /* other threads may be calling */
    __atomic_store_n((uintptr_t *)(void *)change->place, change->value, __ATOMIC_RELEASE);
  else
    memcpy(change->place, &change->value, sizeof change->value);
}

/* Nothing under the lock enters the dynamic linker, whose own lock another caller may hold. */
static void apply_changes(const elf_object *object, const struct changes *changes) {
  static pthread_mutex_t protection_lock = PTHREAD_MUTEX_INITIALIZER;
  pthread_mutex_lock(&protection_lock);
  for (size_t i = 0; i < changes->count;) {
    char *page = page_of(changes->items[i].place);
    int protection = protection_at(object, changes->items[i].place);
    if (!(protection & PROT_WRITE)) protect(object, page, protection | PROT_WRITE);
    for (; i < changes->count && page_of(changes->items[i].place) == page; i++)
      store(&changes->items[i]);
    if (!(protection & PROT_WRITE)) protect(object, page, protection);
  }
  pthread_mutex_unlock(&protection_lock);
}

size_t redirect_references(const elf_object *object, redirection *redirect, void *group) {
  struct changes changes = {0};
  collect_changes(object, DT_RELA, DT_RELASZ, redirect, group, &changes);
  collect_changes(object, DT_JMPREL, DT_PLTRELSZ, redirect, group, &changes);
  apply_changes(object, &changes);
  free(changes.items);
  return changes.count;
}
