#include "elf_symbols.h"

#include "processor.h"

#include <stdint.h>
#include <string.h>

struct table {
  const struct elf_file *file;
  size_t symbols, names;
};

static struct table table_of(const struct elf_file *file) {
  return (struct table){file, elf_file_number(file, DT_SYMTAB), elf_file_number(file, DT_STRTAB)};
}

static bool read_symbol(const struct table *table, size_t index, ElfW(Sym) * raw,
                        struct elf_symbol *symbol) {
  symbol->entry = table->symbols + index * sizeof *raw;
  if (!elf_file_read(table->file, symbol->entry, raw, sizeof *raw)) return false;
  symbol->name = elf_file_string(table->file, table->names + raw->st_name);
  symbol->address = raw->st_value;
  bool is_variable = raw->st_shndx != SHN_UNDEF && ELF64_ST_TYPE(raw->st_info) == STT_OBJECT;
  symbol->data_size = is_variable ? raw->st_size : 0;
  return symbol->name;
}

/* 0 outside the file. */
static uint32_t word_at(const struct elf_file *file, size_t address, size_t index) {
  uint32_t word = 0;
  elf_file_read(file, address + index * sizeof word, &word, sizeof word);
  return word;
}

/* DT_GNU_HASH has this head, a Bloom filter, the first symbol of each bucket, and for each symbol a
 * word whose lowest bit marks the last of its bucket. */
struct gnu_hash {
  uint32_t bucket_count, first_symbol, filter_words, filter_shift;
};

struct range {
  size_t start, end;
};

static uint32_t gnu_hash_of(const char *name) {
  enum { SEED = 5381, FACTOR = 33 };
  uint32_t hash = SEED;
  for (; *name; name++) hash = hash * FACTOR + (unsigned char)*name;
  return hash;
}

/* The symbols among which a definition of `name` would be, or all definitions if it is null. */
static struct range candidates(const struct elf_file *file, const char *name) {
  size_t at = elf_file_number(file, DT_GNU_HASH);
  struct gnu_hash head;
  if (!at || !elf_file_read(file, at, &head, sizeof head) || !head.bucket_count) {
    size_t old_table = elf_file_number(file, DT_HASH);
    return (struct range){1, old_table ? word_at(file, old_table, 1) : 0};
  }
  size_t buckets = at + sizeof head + head.filter_words * sizeof(ElfW(Addr));
  size_t chains = buckets + head.bucket_count * sizeof(uint32_t);
  size_t bucket = name ? gnu_hash_of(name) % head.bucket_count : head.bucket_count - 1;
  while (!name && bucket > 0 && !word_at(file, buckets, bucket)) bucket--;
  size_t first = word_at(file, buckets, bucket);
  if (!first) return (struct range){0};
  size_t last = first;
  for (uint32_t word = 0; (word = word_at(file, chains, last - head.first_symbol)) && !(word & 1);)
    last++;
  return (struct range){name ? first : head.first_symbol, last + 1};
}

static bool find_definition(const struct elf_file *file, struct range range, symbol_test *test,
                            void *context, struct elf_symbol *symbol) {
  struct table table = table_of(file);
  ElfW(Sym) raw;
  for (size_t i = range.start; i < range.end && read_symbol(&table, i, &raw, symbol); i++)
    if (raw.st_shndx != SHN_UNDEF && ELF64_ST_BIND(raw.st_info) != STB_LOCAL &&
        test(symbol, context))
      return true;
  return false;
}

static bool has_name(const struct elf_symbol *symbol, void *name) {
  return strcmp(symbol->name, name) == 0;
}

bool elf_file_defines(const struct elf_file *file, const char *name, struct elf_symbol *found) {
  struct elf_symbol unwanted;
  return find_definition(file, candidates(file, name), has_name, (void *)name,
                         found ? found : &unwanted);
}

const char *elf_file_find_export(const struct elf_file *file, symbol_test *test, void *context) {
  struct elf_symbol symbol;
  return find_definition(file, candidates(file, NULL), test, context, &symbol) ? symbol.name : NULL;
}

static const char *find_among(const struct table *table, size_t relocations, struct range range,
                              symbol_test *test, void *context) {
  ElfW(Rela) relocation;
  for (size_t i = range.start; i < range.end; i++) {
    ElfW(Sym) raw;
    struct elf_symbol symbol;
    if (!elf_file_read(table->file, relocations + i * sizeof relocation, &relocation,
                       sizeof relocation) ||
        !read_symbol(table, ELF64_R_SYM(relocation.r_info), &raw, &symbol))
      return NULL;
    bool needed = ELF64_R_TYPE(relocation.r_info) == RELOCATION_COPY ||
                  (raw.st_shndx == SHN_UNDEF && ELF64_ST_BIND(raw.st_info) == STB_GLOBAL);
    if (needed && test(&symbol, context)) return symbol.name;
  }
  return NULL;
}

const char *elf_file_find_import(const struct elf_file *file, symbol_test *test, void *context) {
  struct table table = table_of(file);
  /* The relative relocations come first, and are most of a large library's. */
  struct range data = {elf_file_number(file, DT_RELACOUNT),
                       elf_file_number(file, DT_RELASZ) / sizeof(ElfW(Rela))};
  struct range calls = {0, elf_file_number(file, DT_PLTRELSZ) / sizeof(ElfW(Rela))};
  const char *name = find_among(&table, elf_file_number(file, DT_JMPREL), calls, test, context);
  return name ? name : find_among(&table, elf_file_number(file, DT_RELA), data, test, context);
}
