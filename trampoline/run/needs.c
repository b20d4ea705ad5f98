#include "needs.h"

#include "trampoline/support/text.h"

#include <string.h>

struct search {
  const struct dependency *file, *libraries, *other;
};

static bool is_missing(const struct elf_symbol *symbol, void *context) {
  const struct search *search = context;
  struct elf_symbol found;
  if (!is_vendor_symbol_name(symbol->name)) return false;
  /* A program's copy of a variable has the size that it had in the program's own MPI. */
  if (any_defines(search->libraries, symbol->name, &found))
    return symbol->data_size && found.data_size > symbol->data_size;
  for (const struct dependency *other = search->other; other; other = other->next)
    if (strcmp(other->path, search->file->path) != 0 &&
        elf_file_defines(&other->file, symbol->name, NULL))
      return false;
  return true;
}

const char *missing_symbol(const struct dependency *file, const struct dependency *libraries,
                           const struct dependency *other) {
  struct search search = {file, libraries, other};
  return elf_file_find_import(&file->file, is_missing, &search);
}

static bool is_dlopen(const struct elf_symbol *symbol, void *unused) {
  (void)unused;
  return strcmp(symbol->name, "dlopen") == 0;
}

static bool opens_modules(const struct program *program) {
  for (const struct dependency *own = program->own; own; own = own->next)
    if (mpi_library_linked_by(&own->file) && elf_file_find_import(&own->file, is_dlopen, NULL))
      return true;
  return false;
}

static bool is_absent_function(const struct elf_symbol *symbol, void *libraries) {
  return text_starts_with(symbol->name, "PMPI_") && !any_defines(libraries, symbol->name, NULL);
}

static char *lack_of_library(const struct dependency *native, bool more_may_come,
                             const struct vendor *vendor) {
  const struct mpi_library *library = mpi_library_named(native->name);
  if (links_trampoline(&native->file)) return text_format("the program finds %s", native->path);
  if (library->interface != vendor->interface || !vendor_part(vendor, library->part))
    return text_format("the vendor has nothing in place of %s", native->name);
  /* Modules that are still to come may use anything that the program's own MPI has. */
  const char *function =
      more_may_come ? elf_file_find_export(&native->file, is_absent_function, vendor->libraries)
                    : NULL;
  return function ? text_format("a later module may use %s, which the vendor lacks", function)
                  : NULL;
}

char *reason_to_translate(const struct program *program, bool is_module,
                          const struct vendor *vendor, const struct dependency *ours) {
  bool more_may_come = is_module || opens_modules(program);
  for (const struct dependency *own = program->own; own; own = own->next) {
    const char *symbol = missing_symbol(own, vendor->libraries, program->own);
    if (symbol) return text_format("%s uses %s, which the vendor lacks", own->path, symbol);
    /* What it certainly needs of the vendor counts for more than what a module might need. */
    if (more_may_come && missing_symbol(own, ours, program->own)) more_may_come = false;
  }
  char *reason = NULL;
  for (const struct dependency *native = program->native; native && !reason; native = native->next)
    reason = lack_of_library(native, more_may_come, vendor);
  return reason;
}
