/* Fortran's named constants, and mpif.h. What goes there is valid in fixed and in free form: it
 * lies in columns 7 to 72 and is never continued. */
#include "../outputs.h"
#include "fortran.h"

#include <stdint.h>
#include <stdio.h>

static void print_parameter(const char *type, const char *name, const char *value) {
  printf("      %s %s\n      PARAMETER (%s=%s)\n", type, name, name, value);
}

static void print_integer(const char *name, long value) {
  print_parameter("INTEGER", name, formatted("%ld", value));
}

static bool is_for_c_alone(const char *name) {
  return starts_with(name, "MPI_T_") || starts_with(name, "MPI_F_") ||
         starts_with(name, "MPI_ABI_");
}

void print_integer_constants(const struct model *model) {
  print_integer("MPI_STATUS_SIZE", 8);
  print_integer("MPI_SOURCE", 1);
  print_integer("MPI_TAG", 2);
  print_integer("MPI_ERROR", 3);
  FOR_GROUPS(group, model) {
    if (group->sort < CONSTANTS || group->sort == POINTERS) continue;
    FOR_MEMBERS(c, group) {
      if (same_string(c->name, "MPI_DISPLACEMENT_CURRENT"))
        print_parameter("INTEGER(MPI_OFFSET_KIND)", c->name, formatted("%ld", c->value));
      else if (!is_for_c_alone(c->name)) /* A string's limit has no null character to count. */
        print_integer(c->name, c->value - starts_with(c->name, "MPI_MAX_"));
    }
  }
}

void print_handle_constants(const struct model *model, enum binding binding) {
  FOR_GROUPS(group, model) {
    if (group->sort != HANDLES) continue;
    const char *type = group->kind->type;
    FOR_MEMBERS(c, group) {
      if (binding == F77)
        print_integer(c->name, c->value);
      else
        print_parameter(formatted("TYPE(%s)", type), c->name, formatted("%s(%ld)", type, c->value));
    }
  }
}

/* trampoline/fortran/sentinels.c defines the blocks. */
static void print_sentinel(const char *type, const char *name, const char *shape,
                           const char *block_prefix) {
  printf("      %s %s%s\n", type, name, shape);
  printf("      COMMON /MPITRAMPOLINE_%s%s/ %s\n", block_prefix, without_prefix(name), name);
}

void print_shared_sentinels(void) {
  print_sentinel("INTEGER", "MPI_BOTTOM", "", "");
  print_sentinel("INTEGER", "MPI_IN_PLACE", "", "");
  print_sentinel("INTEGER", "MPI_BUFFER_AUTOMATIC", "", "");
  print_sentinel("INTEGER", "MPI_ERRCODES_IGNORE", "(1)", "");
  print_sentinel("INTEGER", "MPI_UNWEIGHTED", "(1)", "");
  print_sentinel("INTEGER", "MPI_WEIGHTS_EMPTY", "(1)", "");
  print_sentinel("CHARACTER", "MPI_ARGV_NULL", "(1)", "");
  print_sentinel("CHARACTER", "MPI_ARGVS_NULL", "(1,1)", "");
}

void print_status_sentinels(enum binding binding) {
  if (binding == F77) {
    print_sentinel("INTEGER", "MPI_STATUS_IGNORE", "(MPI_STATUS_SIZE)", "");
    print_sentinel("INTEGER", "MPI_STATUSES_IGNORE", "(MPI_STATUS_SIZE,1)", "");
  } else {
    print_sentinel("TYPE(MPI_Status)", "MPI_STATUS_IGNORE", "", "F08_");
    print_sentinel("TYPE(MPI_Status)", "MPI_STATUSES_IGNORE", "(1)", "F08_");
  }
}

void print_predefined_callbacks(const struct model *model, enum binding binding) {
  FOR_GROUPS(group, model) {
    FOR_MEMBERS(c, group) {
      FOR_CALLBACKS(f, model) {
        if (!same_string(c->type, formatted("%s*", f->name)) || !has_binding(f, binding)) continue;
        printf("      %s %s\n",
               binding == F77 ? "EXTERNAL" : formatted("PROCEDURE(%s) ::", f->name), c->name);
      }
    }
  }
}

void print_abilities(enum binding binding) {
  const char *value = binding == F08 ? ".TRUE." : ".FALSE.";
  print_parameter("LOGICAL", "MPI_SUBARRAYS_SUPPORTED", value);
  print_parameter("LOGICAL", "MPI_ASYNC_PROTECTS_NONBLOCKING", value);
}

void print_mpif_header(const struct model *model) {
  puts("! mpi-trampoline: MPI 5.0 for Fortran, in fixed or free form.\n"
       "! Generated from mpi-abi.txt.");
  print_integer("MPI_INTEGER_KIND", sizeof(int));
  print_integer("MPI_ADDRESS_KIND", sizeof(intptr_t));
  print_integer("MPI_OFFSET_KIND", sizeof(int64_t));
  print_integer("MPI_COUNT_KIND", sizeof(int64_t));
  print_integer_constants(model);
  print_handle_constants(model, F77);
  print_abilities(F77);
  print_shared_sentinels();
  print_status_sentinels(F77);
  print_predefined_callbacks(model, F77);
  FOR_FUNCTIONS(f, model) {
    if (!f->returns || !has_binding(f, F77)) continue;
    printf("      %s %s, P%s\n      EXTERNAL %s, P%s\n",
           same_string(f->returns->type, "double") ? "DOUBLE PRECISION"
                                                   : "INTEGER(MPI_ADDRESS_KIND)",
           f->name, f->name, f->name, f->name);
  }
  print_sizeof_interface();
}
