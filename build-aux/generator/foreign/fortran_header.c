/* Prints an mpi.h with the interface's types and values, and with the conversions of its handles.
 * trampoline/fortran/ is compiled against it; nothing installs it. */
#include "../outputs.h"
#include "foreign.h"

#include <stdio.h>

static void print_handle_conversions(const struct group *group) {
  const struct kind *kind = group->kind;
  const bool is_int = same_string(handle_representation(kind), "int");
  printf("#define FORTRAN_NULL_%s %s\n", kind->infix,
         find_fact(VALUE, group->members->name)->value);
  printf("#define %s_to_c(value) %s(value)\n", kind->name,
         is_int ? "" : formatted("PMPI_%s_fromint", kind->infix));
  printf("#define %s_to_fortran(handle) %s(handle)\n", kind->name,
         is_int ? "" : formatted("PMPI_%s_toint", kind->infix));
}

static void print_group(const struct group *group) {
  const char *type = group->kind ? group->kind->type : "int";
  if (group->kind && group->sort == HANDLES) {
    printf("typedef %s %s;\n", handle_representation(group->kind), type);
    print_handle_conversions(group);
  } else if (!same_string(type, "int")) {
    printf("typedef %s %s;\n", group->sort == OPAQUE ? "void *" : "int", type);
  }
  FOR_MEMBERS(c, group) {
    const struct fact *fact = find_fact(VALUE, c->name);
    if (!fact) continue;
    if (fact->symbol) printf("EXPORTED extern char %s[];\n", fact->symbol);
    printf("#define %s ((%s)%s)\n", c->name, c->type ? c->type : type,
           fact->symbol ? fact->symbol : value_in_fortran(fact));
  }
}

void print_foreign_mpi_header(const struct model *model, const char *interface_path) {
  read_interface(model, interface_path);
  puts("#ifndef FOREIGN_MPI_H\n#define FOREIGN_MPI_H\n"
       "#include \"trampoline/foreign/fortran/header_start.h\"\n");
  FOR_GROUPS(group, model) print_group(group);
  FOR_CALLBACKS(f, model) printf("typedef %s;\n", prototype(f, formatted("(%s)", f->name), PUBLIC));
  FOR_FUNCTIONS(f, model) {
    printf("EXPORTED %s;\n", prototype(f, f->name, PUBLIC));
    printf("EXPORTED %s;\n", prototype(f, formatted("P%s", f->name), PUBLIC));
  }
  puts("#endif");
}
