/* The dynamic symbols of a file that need not be loaded. */
#ifndef TRAMPOLINE_ELF_SYMBOLS_H
#define TRAMPOLINE_ELF_SYMBOLS_H

#include "elf_file.h"

struct elf_symbol {
  const char *name; /* it lasts until the file is closed */
  size_t data_size; /* of a variable that the file defines or copies; otherwise 0 */
  size_t address;   /* of a definition, from where the file is loaded */
  size_t entry;     /* likewise, of its entry in the symbol table */
};

/* Whether the file exports a name. `found` may be null. */
bool elf_file_defines(const struct elf_file *file, const char *name, struct elf_symbol *found);

typedef bool symbol_test(const struct elf_symbol *symbol, void *context);
/* The name of the first symbol that passes the test, or null. An import is what the file cannot do
 * without, which includes the variables that it copies and leaves out weak references. */
const char *elf_file_find_import(const struct elf_file *file, symbol_test *test, void *context);
const char *elf_file_find_export(const struct elf_file *file, symbol_test *test, void *context);

#endif
