/* Prints the mpi.h from which a prebuilt wrapper is compiled. A value that only the library knows
 * is a variable, which wrapper/vendor/run_time_constants.c fills. */
#include "../outputs.h"
#include "foreign.h"

#include <stdio.h>

static void print_start(void) {
  puts("#ifndef VENDOR_MPI_H\n#define VENDOR_MPI_H\n#include <stddef.h>\n#include <stdint.h>\n"
       "#define HEADER_IS_PREBUILT 1\n"
       "typedef intptr_t MPI_Aint;\ntypedef int64_t MPI_Offset, MPI_Count;\ntypedef int MPI_Fint;");
}

static void print_end(const struct model *model, const char *objects) {
  FOR_CALLBACKS(f, model) {
    if (!starts_with(f->name, "MPI_T_"))
      printf("typedef %s;\n", prototype(f, formatted("(%s)", f->name), PUBLIC));
  }
  const struct function *start = find_function(model, "MPI_Grequest_start");
  printf("%s;\n#define EACH_VENDOR_OBJECT(X)%s\n#endif\n", prototype(start, start->name, PUBLIC),
         objects);
}

static const char *type_of(const struct group *group, const struct constant *c) {
  if (c->type) return c->type;
  return group->sort == OPAQUE ? "void *" : group->sort == HANDLES ? group->kind->type : "int";
}

static void print_enum_type(const struct group *group) {
  if (group->sort == ENUM && !same_string(group->kind->type, "int"))
    printf("typedef int %s;\n", group->kind->type);
}

static bool is_first_with_symbol(const struct fact *wanted) {
  FOR_FACTS(fact, VALUE) {
    if (same_string(fact->symbol, wanted->symbol) && !find_fact(UNRELEASED, fact->name))
      return fact == wanted;
  }
  return false;
}

static const char *print_constant(const struct group *group, const struct constant *c,
                                  const char *objects) {
  const struct fact *fact = find_fact(VALUE, c->name);
  const char *symbol = find_fact(VARIABLE, c->name) ? c->name : fact->symbol;
  if (!symbol) {
    printf("#define %s ((%s)%s)\n", c->name, type_of(group, c), fact->value);
    return objects;
  }
  const char *variable = formatted("vendor_%s", symbol);
  printf("#define %s ((%s)%s)\n", c->name, type_of(group, c), variable);
  if (fact->symbol && !is_first_with_symbol(fact)) return objects;
  printf("extern void *%s __attribute__((visibility(\"hidden\")));\n", variable);
  return formatted("%s \\\n  X(%s)", objects, symbol);
}

void print_vendor_mpi_header(const struct model *model, const char *interface_path) {
  read_interface(model, interface_path);
  print_start();
  printf("#define %s 1\n", setting("family_macro"));
  puts(is_set("status", "hidden_first")
           ? "typedef struct { int hidden[2], MPI_SOURCE, MPI_TAG, MPI_ERROR; } MPI_Status;"
           : "typedef struct { int MPI_SOURCE, MPI_TAG, MPI_ERROR, flag; size_t bytes; } "
             "MPI_Status;");
  const char *objects = "";
  FOR_GROUPS(group, model) {
    if (group->sort == HANDLES)
      printf("typedef %s %s;\n",
             same_string(handle_representation(group->kind), "int")
                 ? "int"
                 : formatted("struct vendor_%s *", group->kind->name),
             group->kind->type);
    bool is_first = true;
    FOR_MEMBERS(c, group) {
      if (!find_fact(VALUE, c->name) || find_fact(UNRELEASED, c->name)) continue;
      if (is_first) print_enum_type(group);
      is_first = false;
      objects = print_constant(group, c, objects);
    }
  }
  print_end(model, objects);
}

void print_standard_mpi_header(const struct model *model) {
  print_start();
  puts("typedef struct { int MPI_SOURCE, MPI_TAG, MPI_ERROR, hidden[5]; } MPI_Status;");
  FOR_GROUPS(group, model) {
    if (group->sort == HANDLES)
      printf("typedef struct vendor_%s *%s;\n", group->kind->name, group->kind->type);
    print_enum_type(group);
    FOR_MEMBERS(c, group) {
      if (!same_string(c->name, "MPI_LB") && !same_string(c->name, "MPI_UB"))
        printf("#define %s ((%s)%ld)\n", c->name, type_of(group, c), c->value);
    }
  }
  print_end(model, "");
}
