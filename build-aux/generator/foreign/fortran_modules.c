/* Prints what gfortran has compiled into the vendor's library for its modules, beside the MPI
 * procedures. trampoline/foreign/fortran/module_support.h has the definitions. */
#include "../fortran/fortran.h"
#include "foreign.h"

#include <stdio.h>
#include <string.h>

/* The pattern with `word` in place of its star. */
static const char *filled(const char *pattern, const char *word) {
  const size_t star = strcspn(pattern, "*");
  return formatted("%.*s%s%s", (int)star, pattern, word, pattern + star + (pattern[star] != '\0'));
}

static void print_derived_type(const char *kind, const char *c_type) {
  FOR_FACTS(fact, TYPES) {
    printf("DERIVED_TYPE(%s, %s_Mpi_%s, %s);\n", fact->name, fact->name, kind, c_type);
  }
}

static void print_handle_type(const struct group *group) {
  const char *kind = group->kind->name;
  print_derived_type(kind, "MPI_Fint");
  FOR_FACTS(fact, EQUAL) print_exports(filled(fact->name, kind), "handles_are_equal");
  FOR_FACTS(fact, UNEQUAL) print_exports(filled(fact->name, kind), "handles_differ");
  FOR_MEMBERS(c, group) {
    const struct fact *handle = find_fact(VALUE, c->name);
    FOR_FACTS(fact, VARIABLES) {
      if (handle)
        printf("EXPORTED MPI_Fint %s = (MPI_Fint)%s;\n", filled(fact->name, lower_case(c->name)),
               handle->value);
    }
  }
}

void print_module_symbols(const struct model *model) {
  FOR_GROUPS(group, model) {
    if (group->sort == HANDLES) print_handle_type(group);
  }
  print_derived_type("status", "MPI_Status");
  FOR_FACTS(fact, SIZEOF) print_exports(fact->name, formatted("size_is_%s", fact->value));
  FOR_FACTS(fact, IDLE) print_exports(fact->name, "do_nothing");
}
