#include "held_datatypes.h"

#include "../common/text.h"
#include "../platform/relocations.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define PREFIX "mpitrampoline_"

static void (*expect_datatype)(const char *name);

/* Our functions are in lower case, and some of them give the whole table away. */
static bool reaches_any_datatype(const char *symbol) {
  if (text_starts_with(symbol, PREFIX)) return islower((unsigned char)symbol[strlen(PREFIX)]);
  return strcmp(symbol, "dlsym") == 0 || strcmp(symbol, "dlvsym") == 0 ||
         strstr(symbol, "MPI_Type_f2c") || strstr(symbol, "MPI_Type_fromint");
}

static bool announce_until_any(const char *symbol) {
  if (reaches_any_datatype(symbol)) return true;
  if (!text_starts_with(symbol, PREFIX)) return false;
  char *name = text_format("MPI_%s", symbol + strlen(PREFIX));
  expect_datatype(name);
  free(name);
  return false;
}

void announce_datatypes(const elf_object *object, const struct mpt_binding *binding) {
  static bool any_announced;
  if (any_announced || binding->size <= offsetof(struct mpt_binding, expect_datatype)) return;
  expect_datatype = binding->expect_datatype;
  if (!expect_datatype || text_starts_with(elf_soname(object), "libtrampoline.so")) return;
  any_announced = find_import(object, announce_until_any) != NULL;
  if (any_announced) expect_datatype(NULL);
}
