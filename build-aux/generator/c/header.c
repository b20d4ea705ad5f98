/* Prints the two public mpi.h from include/mpi.h.in. A line @NAME@ there becomes a section. Lines
 * after @late@ or @constant@ go to that header alone, up to @both@. */
#include "../outputs.h"
#include "c_syntax.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void print_types(const struct model *model) {
  FOR_GROUPS(group, model) {
    const char *type = group->kind ? group->kind->type : "int";
    if (group->sort == HANDLES)
      printf("typedef struct MPI_ABI_%s *%s;\n", without_prefix(type), type);
    if (group->sort == OPAQUE) printf("typedef struct %s *%s;\n", group->tag, type);
    if (group->sort != ENUM || same_string(type, "int")) continue;
    const char *members = "";
    FOR_MEMBERS(c, group)
    members = joined(members, ",\n", formatted("  %s = %ld", c->name, c->value));
    printf("typedef enum %s {\n%s\n} %s;\n", type, members, type);
  }
  putchar('\n');
  FOR_CALLBACKS(f, model) printf("typedef %s;\n", prototype(f, formatted("(%s)", f->name), PUBLIC));
}

/* Compilers quote the line of the macro when it is used in a static initializer. */
static void print_global(const char *name, const char *type) {
  printf("MPITRAMPOLINE_DATA %s mpitrampoline_%s;\n", type, without_prefix(name));
  printf("#define %s MPITRAMPOLINE_NOT_CONSTANT_SO_ASSIGN_AT_RUN_TIME_OR_USE_mpicc_abi"
         "_OR_SET_MPITRAMPOLINE_MPI_ABI(%s)\n",
         name, without_prefix(name));
}

static void print_pointer(const char *name, const char *type, long value) {
  if (value == 0)
    printf("#define %s MPITRAMPOLINE_NULL(%s)\n", name, type);
  else
    printf("#define %s MPITRAMPOLINE_POINTER(%s, %ld)\n", name, type, value);
}

static void print_integer(const char *name, long value) {
  printf(value < 0 ? "#define %s (%ld)\n" : "#define %s %ld\n", name, value);
}

static void print_callback(const struct constant *c) {
  const char *symbol = formatted("mpitrampoline_%s", without_prefix(c->name));
  printf("MPITRAMPOLINE_DATA %.*s %s;\n", (int)strcspn(c->type, "*"), c->type, symbol);
  printf("#define %s (&%s)\n", c->name, symbol);
}

static void print_revised_names(const struct model *model, const char *directive) {
  FOR_FUNCTIONS(f, model) {
    if (!f->revised) continue;
    printf("#%s %s %s_v2\n", directive, f->name, f->name);
    printf("#%s P%s P%s_v2\n", directive, f->name, f->name);
  }
}

static void print_constants(const struct model *model, bool late) {
  FOR_GROUPS(group, model) {
    if (group->sort == ENUM && !same_string(group->kind->type, "int")) continue;
    FOR_MEMBERS(c, group) {
      const char *type = c->kind ? c->kind->type : c->type ? c->type : "int";
      if (late && c->not_late_bound) continue;
      if (late && c->late_bound)
        print_global(c->name, type);
      else if (late && c->callable)
        print_callback(c);
      else if (same_string(type, "MPI_Offset"))
        printf("#define %s MPITRAMPOLINE_INTEGER(%s, %ld)\n", c->name, type, c->value);
      else if (!same_string(type, "int"))
        print_pointer(c->name, type, c->value);
      else
        print_integer(c->name, late ? c->unambiguous : c->value);
    }
    putchar('\n');
  }
}

static void print_prototypes(const struct model *model, const char *prefix) {
  FOR_FUNCTIONS(f, model) {
    printf("MPITRAMPOLINE_FUNCTION %s;\n",
           prototype(f, formatted("%s%s", prefix, f->name), PUBLIC));
  }
}

static void print_header(const struct model *model, const char *template_path, bool late) {
  FILE *template = fopen(template_path, "r");
  if (!template) {
    perror(template_path);
    exit(EXIT_FAILURE);
  }
  bool wanted = true;
  char line[256];
  while (fgets(line, sizeof line, template)) {
    if (starts_with(line, "@late@"))
      wanted = late;
    else if (starts_with(line, "@constant@"))
      wanted = !late;
    else if (starts_with(line, "@both@"))
      wanted = true;
    else if (starts_with(line, "@types@"))
      print_types(model);
    else if (starts_with(line, "@constants@"))
      print_constants(model, late);
    else if (wanted && starts_with(line, "@revised symbols@"))
      print_revised_names(model, "pragma redefine_extname");
    else if (wanted && starts_with(line, "@revised macros@"))
      print_revised_names(model, "define");
    else if (starts_with(line, "@functions@"))
      print_prototypes(model, "");
    else if (starts_with(line, "@profiling functions@"))
      print_prototypes(model, "P");
    else if (wanted)
      fputs(line, stdout);
  }
  fclose(template);
}

void print_late_header(const struct model *model, const char *template_path) {
  print_header(model, template_path, true);
}

void print_constant_header(const struct model *model, const char *template_path) {
  print_header(model, template_path, false);
}
