#include "needs.h"

#include "trampoline/support/text.h"

#include <stdlib.h>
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

static char *first_lack(const struct program *program, const struct dependency *libraries,
                        const char *lacker) {
  for (const struct dependency *own = program->own; own; own = own->next) {
    const char *symbol = missing_symbol(own, libraries, program->own);
    if (symbol) return text_format("%s uses %s, which %s lacks", own->path, symbol, lacker);
  }
  return NULL;
}

static bool would_load_vendor(const struct program *program) {
  bool found = false;
  for (const struct dependency *native = program->native; native; native = native->next) {
    if (!native->library || native->library->part != C_PART) continue;
    if (!is_same_file(native->path, chosen_vendor()->libraries->path)) return false;
    found = true;
  }
  return found;
}

static char *lack_of_part(const struct program *program) {
  for (const struct dependency *native = program->native; native; native = native->next)
    if (native->library && !vendor_part(native->library->part))
      return text_format("the vendor has nothing in place of %s", native->name);
  return NULL;
}

/* Imports do not show constants, lengths or descriptors, so they never prove that another library
 * fits. They only show what cannot be translated. */
bool is_served_directly(const struct program *program, const struct dependency *ours,
                        char **reason) {
  if (would_load_vendor(program)) {
    *reason = first_lack(program, program->native, "the vendor");
    if (*reason) return false;
    *reason = text_copy("it is the program's own MPI");
    return true;
  }
  *reason = first_lack(program, ours, "a translation");
  if (!*reason) {
    *reason = text_copy("the vendor is not the program's own MPI");
    return false;
  }
  char *lack = lack_of_part(program);
  if (!lack) lack = first_lack(program, vendor_parts(), "the vendor");
  if (!lack) return true;
  free(*reason);
  *reason = lack;
  return false;
}
