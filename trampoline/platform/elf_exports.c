#include "elf_exports.h"

#include <limits.h>
#include <string.h>

/* DT_GNU_HASH begins with this. A Bloom filter, the buckets and each symbol's hash follow. */
struct gnu_hash_header {
  uint32_t bucket_count, first_symbol, filter_words, filter_shift;
};

struct elf_exports elf_exports_of(const elf_object *object) {
  const struct gnu_hash_header *header = elf_table(object, DT_GNU_HASH);
  return (struct elf_exports){*object, header && header->bucket_count ? header : NULL,
                              elf_table(object, DT_SYMTAB), elf_table(object, DT_STRTAB)};
}

static uint32_t gnu_hash(const char *symbol) {
  uint32_t hash = 5381;
  const unsigned char *letters = (const unsigned char *)symbol;
  for (; letters[0] && letters[1]; letters += 2)
    hash = hash * (33 * 33) + letters[0] * 33U + letters[1];
  return *letters ? hash * 33 + *letters : hash;
}

/* The dynamic linker insists that the number of words is a power of two. */
static bool passes_filter(const struct gnu_hash_header *header, uint32_t hash) {
  enum { BITS = sizeof(ElfW(Addr)) * CHAR_BIT };
  const ElfW(Addr) word =
      ((const ElfW(Addr) *)(header + 1))[hash / BITS & (header->filter_words - 1)];
  return word >> hash % BITS & word >> (hash >> header->filter_shift) % BITS & 1;
}

static bool may_define(const struct elf_exports *exports, uint32_t hash) {
  return exports->header && passes_filter(exports->header, hash);
}

static void *find_definition(const struct elf_exports *exports, const char *name, uint32_t hash) {
  if (!may_define(exports, hash)) return NULL;
  const struct gnu_hash_header *header = exports->header;
  const uint32_t *buckets =
      (const void *)((const char *)(header + 1) + header->filter_words * sizeof(ElfW(Addr)));
  const uint32_t *hashes = buckets + header->bucket_count;
  for (uint32_t i = buckets[hash % header->bucket_count]; i; i++) {
    const uint32_t stored = hashes[i - header->first_symbol];
    const ElfW(Sym) *symbol = &exports->symbols[i];
    if ((stored ^ hash) <= 1 && symbol->st_shndx != SHN_UNDEF &&
        strcmp(exports->names + symbol->st_name, name) == 0)
      return elf_address(&exports->object, symbol->st_value);
    if (stored & 1) break; /* the last of its bucket */
  }
  return NULL;
}

void *elf_definition(const elf_object *object, const char *symbol) {
  const struct elf_exports exports = elf_exports_of(object);
  return find_definition(&exports, symbol, gnu_hash(symbol));
}

bool elf_is_defined_twice(const struct elf_exports exports[], size_t count, const char *symbol) {
  const uint32_t hash = gnu_hash(symbol);
  size_t candidates = 0, definitions = 0;
  for (size_t i = 0; i < count; i++) candidates += may_define(&exports[i], hash);
  for (size_t i = 0; candidates > 1 && i < count; i++)
    definitions += find_definition(&exports[i], symbol, hash) != NULL;
  return definitions > 1;
}
