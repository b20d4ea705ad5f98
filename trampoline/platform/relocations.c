#include "relocations.h"

#include "../support/memory.h"
#include "../support/report.h"
#include "dynamic_linker.h"
#include "processor.h"

#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* Goes through the relocations that store a symbol's address. */
struct reference_walk {
  const ElfW(Sym) * symbols;
  const char *names;
  const ElfW(Rela) * tables[2];
  size_t counts[2];
  size_t table, next;
  bool with_copies; /* also the variables that an executable has taken over */
};

static struct reference_walk start_walk(const elf_object *object) {
  return (struct reference_walk){
      .symbols = elf_table(object, DT_SYMTAB),
      .names = elf_table(object, DT_STRTAB),
      .tables = {elf_table(object, DT_RELA), elf_table(object, DT_JMPREL)},
      .counts = {elf_number(object, DT_RELASZ) / sizeof(ElfW(Rela)),
                 elf_number(object, DT_PLTRELSZ) / sizeof(ElfW(Rela))},
      /* The relative relocations come first, and are most of a large library's. */
      .next = elf_number(object, DT_RELACOUNT)};
}

/* Null after the last. */
static const ElfW(Rela) *
    next_reference(struct reference_walk *walk, struct symbol_reference *reference) {
  for (; walk->table < 2; walk->table++, walk->next = 0) {
    while (walk->next < walk->counts[walk->table]) {
      const ElfW(Rela) *relocation = &walk->tables[walk->table][walk->next++];
      size_t type = ELF64_R_TYPE(relocation->r_info);
      bool copied = walk->with_copies && type == RELOCATION_COPY;
      if (type != RELOCATION_FOR_CALL && type != RELOCATION_IN_GOT && type != RELOCATION_IN_DATA &&
          !copied)
        continue;
      const ElfW(Sym) *symbol = &walk->symbols[ELF64_R_SYM(relocation->r_info)];
      *reference = (struct symbol_reference){.name = walk->names + symbol->st_name,
                                             .imported = copied || symbol->st_shndx == SHN_UNDEF,
                                             .weak = ELF64_ST_BIND(symbol->st_info) == STB_WEAK};
      return relocation;
    }
  }
  return NULL;
}

const char *find_import(const elf_object *object, bool (*wanted)(const char *name)) {
  struct reference_walk walk = start_walk(object);
  walk.with_copies = true;
  struct symbol_reference reference;
  while (next_reference(&walk, &reference))
    if (reference.imported && wanted(reference.name)) return reference.name;
  return NULL;
}

struct change {
  char *place;
  uintptr_t value;
};

struct changes {
  struct change *items;
  size_t count;
};

static void plan_change(const elf_object *object, const ElfW(Rela) * relocation, const char *name,
                        uintptr_t target, struct changes *changes) {
  bool in_data = ELF64_R_TYPE(relocation->r_info) == RELOCATION_IN_DATA;
  uintptr_t addend = in_data || !ADDEND_COUNTS_ONLY_IN_DATA ? (uintptr_t)relocation->r_addend : 0;
  char *place = elf_address(object, relocation->r_offset);
  uintptr_t current = 0;
  memcpy(&current, place, sizeof current);
  if (current == target + addend) return;
  /* A variable that no longer holds what the dynamic linker stored was assigned since. */
  if (in_data && current != (uintptr_t)dlsym(global_scope(), name) + addend) return;
  changes->items = resized_or_exit(changes->items, (changes->count + 1) * sizeof *changes->items);
  changes->items[changes->count++] = (struct change){place, target + addend};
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
                 elf_name(object), strerror(errno));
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

size_t redirect_references(const elf_object *object, redirection *redirect, void *context) {
  struct changes changes = {0};
  struct reference_walk walk = start_walk(object);
  struct symbol_reference reference;
  for (const ElfW(Rela) *relocation = NULL; (relocation = next_reference(&walk, &reference));) {
    uintptr_t target = 0;
    if (redirect(&reference, context, &target))
      plan_change(object, relocation, reference.name, target, &changes);
  }
  apply_changes(object, &changes);
  free(changes.items);
  return changes.count;
}
