#include "recognition.h"

#include "../support/text.h"
#include "generated_table.h"

#include <string.h>
#include <strings.h>

static const char *without_profiling_prefix(const char *name) {
  return *name == 'P' || *name == 'p' ? name + 1 : name;
}

bool is_mpi_name(const char *name) {
  name = without_profiling_prefix(name);
  if (*name != 'M' && *name != 'm') return false;
  return strncasecmp(name, "MPI_", 4) == 0 || strncasecmp(name, "MPIX_", 5) == 0;
}

bool names_our_function(const char *name) {
  name = without_profiling_prefix(name);
  for (size_t slot = 0; slot < trampoline_slot_count; slot++) {
    size_t length = strlen(trampoline_slot_names[slot]);
    if (strncasecmp(name, trampoline_slot_names[slot], length) != 0) continue;
    const char *suffix = name + length;
    if (!suffix[strspn(suffix, "_")] || text_starts_with(suffix, "_f08")) return true;
  }
  return false;
}

static bool is_our_soname(const char *soname) {
  return text_starts_with(soname, "libtrampoline") || text_starts_with(soname, "libmpi_abi.");
}

bool links_our_libraries(const elf_object *object) {
  const char *name = NULL;
  for (size_t i = 0; (name = elf_needed(object, i)); i++)
    if (is_our_soname(name)) return true;
  return is_our_soname(elf_soname(object));
}

const struct mpi_library *vendor_soname_of(const elf_object *object) {
  const struct mpi_library *library = mpi_library_named(elf_soname(object));
  return library && library->interface->family ? library : NULL;
}

/* Asked of every object for each plug-in that a vendor opens. */
bool is_part_of_an_mpi(const elf_object *object) {
  const char *soname = elf_soname(object);
  if (strncmp(soname, "libmpi", strlen("libmpi")) == 0) return vendor_soname_of(object);
  return strncmp(soname, "libopen-pal.", strlen("libopen-pal.")) == 0 ||
         strncmp(soname, "libopen-rte.", strlen("libopen-rte.")) == 0;
}
