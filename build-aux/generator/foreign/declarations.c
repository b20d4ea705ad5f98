/* Prints foreign.h: the interface's values and types, and the lists that trampoline/foreign/ needs.
 */
#include "../outputs.h"
#include "foreign.h"

#include <stdio.h>

static const char *foreign_type(const struct kind *kind, const char *type) {
  if (kind->form == FORM_HANDLE) return formatted("foreign_%s", kind->name);
  if (kind->form == FORM_STATUS || same_string(kind->name, "f08_status")) return "foreign_status";
  if (kind->form == FORM_CALLBACK) return formatted("foreign_%s", without_prefix(type));
  return kind->enumerated ? "int" : type;
}

const struct function *in_foreign_types(const struct function *f) {
  struct function *copy = allocate_zeroed(sizeof *copy);
  *copy = *f;
  for (struct parameter *p = copy->parameters; p < copy->parameters + f->parameter_count; p++)
    p->type = foreign_type(p->kind, p->type);
  if (!f->returns) return copy;
  struct kind *returns = allocate_zeroed(sizeof *returns);
  *returns = *f->returns;
  returns->type = foreign_type(returns, returns->type);
  copy->returns = returns;
  return copy;
}

const char *foreign_prototype(const struct function *f) {
  return prototype(in_foreign_types(f), formatted("foreign_%s", f->stem), PUBLIC);
}

const char *handle_representation(const struct kind *kind) {
  return find_fact(OBJECTS, kind->name) || find_fact(POINTER, kind->name) ? "void *" : "int";
}

static void print_values(const struct group *group) {
  FOR_MEMBERS(c, group) {
    const struct fact *fact = find_fact(VALUE, c->name);
    if (!fact) continue;
    const char *name = without_prefix(c->name);
    const char *type = group->sort == HANDLES ? handle_representation(group->kind)
                       : group->sort == POINTERS || group->sort == OPAQUE ? "void *"
                                                                          : "int";
    if (fact->symbol) printf("EXPORTED extern char %s[];\n", fact->symbol);
    printf("#define FOREIGN_%s ((%s)%s)\n", name, type, fact->symbol ? fact->symbol : fact->value);
    printf("#define FORTRAN_%s ((int)%s)\n", name, value_in_fortran(fact));
  }
}

/* Defines the macro NAME(X) as X(MEMBER) for each member that the interface has. */
static size_t print_list(const char *name, const struct group *group) {
  size_t count = 0;
  printf("#define %s(X)", name);
  FOR_MEMBERS(c, group) {
    if (!find_fact(VALUE, c->name)) continue;
    printf(" \\\n  X(%s)", without_prefix(c->name));
    count++;
  }
  putchar('\n');
  return count;
}

static void print_groups(const struct model *model) {
  const char *handles = "", *enums = "", *masks = "";
  FOR_GROUPS(group, model) {
    print_values(group);
    if (group->sort == ERRORS) print_list("EACH_ERROR_CLASS", group);
    if (!group->kind || group->sort == OPAQUE) continue;
    const char *kind = group->kind->name, *type = group->kind->type;
    const size_t count = print_list(formatted("EACH_%s", kind), group);
    if (group->sort == ENUM) enums = formatted("%s X(%s, %s)", enums, kind, type);
    if (group->sort == MASK) masks = formatted("%s X(%s)", masks, kind);
    if (group->sort != HANDLES) continue;
    printf("typedef %s foreign_%s;\n", handle_representation(group->kind), kind);
    handles = formatted("%s \\\n  X(%s, %s, %s, %zu)", handles, kind, type,
                        without_prefix(group->members[0].name), count);
  }
  printf("/* The kind, its type, its null handle, and how many are predefined. */\n"
         "#define EACH_HANDLE_KIND(X)%s\n#define EACH_ENUM(X)%s\n#define EACH_MASK(X)%s\n",
         handles, enums, masks);
}

void print_foreign_header(const struct model *model, const char *interface_path) {
  read_interface(model, interface_path);
  print_groups(model);
  FOR_CALLBACKS(f, model) {
    printf("typedef %s;\n",
           prototype(in_foreign_types(f), formatted("(foreign_%s)", f->stem), PUBLIC));
  }
  FOR_FUNCTIONS(f, model) {
    if (!f->same_as) printf("%s;\n", foreign_prototype(f));
  }
  printf("union table {\n  mpt_address slots[%zu];\n  struct {\n", model->function_count);
  FOR_FUNCTIONS(f, model) printf("    %s;\n", prototype(f, formatted("(*%s)", f->stem), PUBLIC));
  puts("  };\n};");
}
