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

static void print_group(const struct group *group) {
  FOR_MEMBERS(c, group) {
    if (c->c_only) continue;
    /* A string's limit has no null character to count. */
    const char *value = formatted("%ld", c->unambiguous - c->string_limit);
    const bool plain = !c->kind || same_string(c->kind->type, "int");
    print_parameter(plain ? "INTEGER" : number_type(c->kind->type, c->line), c->name, value);
  }
}

void print_integer_constants(const struct model *model) {
  print_group(&model->fortran_constants);
  FOR_GROUPS(group, model) {
    if (group->sort != HANDLES && group->sort != POINTERS) print_group(group);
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
static void print_sentinel(const struct constant *c, const char *type, const char *shape,
                           const char *block_prefix) {
  printf(shape ? "      %s %s(%s)\n" : "      %s %s\n", type, c->name, shape);
  printf("      COMMON /MPITRAMPOLINE_%s%s/ %s\n", block_prefix, without_prefix(c->name), c->name);
}

static bool is_status_sentinel(const struct constant *c) {
  return same_string(c->type, "MPI_Status*");
}

static const struct function *callback_type_of(const struct model *model,
                                               const struct constant *c) {
  FOR_CALLBACKS(f, model) {
    if (same_string(c->type, formatted("%s*", f->name))) return f;
  }
  return NULL;
}

void print_shared_sentinels(const struct model *model) {
  FOR_GROUPS(group, model) {
    FOR_MEMBERS(c, group) {
      if (!c->type || c->c_only || is_status_sentinel(c) || callback_type_of(model, c)) continue;
      const bool character = starts_with(c->type, "char*");
      if (!character && !same_string(c->type, "void*") && !same_string(c->type, "int*"))
        fail_at_line(c->line, "Fortran has no sentinel of the type `%s`; use c_only", c->type);
      print_sentinel(c, character ? "CHARACTER" : "INTEGER", c->shape, "");
    }
  }
}

void print_status_sentinels(const struct model *model, enum binding binding) {
  FOR_GROUPS(group, model) {
    FOR_MEMBERS(c, group) {
      if (!is_status_sentinel(c)) continue;
      if (binding == F08)
        print_sentinel(c, "TYPE(MPI_Status)", c->shape, "F08_");
      else
        print_sentinel(c, "INTEGER",
                       c->shape ? joined("MPI_STATUS_SIZE", ",", c->shape) : "MPI_STATUS_SIZE", "");
    }
  }
}

void print_predefined_callbacks(const struct model *model, enum binding binding) {
  FOR_GROUPS(group, model) {
    FOR_MEMBERS(c, group) {
      const struct function *f = callback_type_of(model, c);
      if (f && has_binding(f, binding))
        printf("      %s %s\n",
               binding == F77 ? "EXTERNAL" : formatted("PROCEDURE(%s) ::", f->name), c->name);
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
  print_shared_sentinels(model);
  print_status_sentinels(model, F77);
  print_predefined_callbacks(model, F77);
  FOR_FUNCTIONS(f, model) {
    if (!has_result(f) || !has_binding(f, F77)) continue;
    printf("      %s %s, P%s\n      EXTERNAL %s, P%s\n", number_type(f->returns->type, f->line),
           f->name, f->name, f->name, f->name);
  }
  print_sizeof_interface();
}
