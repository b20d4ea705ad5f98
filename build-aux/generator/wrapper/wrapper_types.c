/* Prints wrapper-types.h: our constants and callback types under the prefix ABI_, the types that
 * the vendor's header may lack, and the conversions of enums, masks and opaque pointers. */
#include "../c/c_syntax.h"
#include "../outputs.h"

#include <stdio.h>

static void print_if_missing(const char *type, const char *definition) {
  printf("#ifndef VENDOR_HAS_%s\ntypedef %s;\n#endif\n", type, definition);
}

static void print_types(const struct model *model) {
  FOR_GROUPS(group, model) {
    const char *type = group->kind ? group->kind->type : "int";
    if (group->sort == OPAQUE) print_if_missing(type, formatted("void *%s", type));
    if (group->sort == ENUM && !same_string(type, "int"))
      print_if_missing(type, formatted("int %s", type));
  }
  FOR_CALLBACKS(f, model) {
    print_if_missing(f->name, prototype(f, f->name, VENDOR));
    printf("typedef %s;\n", prototype(f, formatted("ABI_%s", f->stem), PROGRAM));
  }
}

/* A pointer to a callback or to a status has our own type beside the vendor's. */
static const char *sentinel_type(const struct model *model, const struct constant *c) {
  bool ours = same_string(c->type, formatted("%s*", find_kind("status")->type));
  FOR_CALLBACKS(f, model) ours |= same_string(c->type, formatted("%s*", f->name));
  return ours ? formatted("ABI_%s", without_prefix(c->type)) : c->type;
}

static void print_constants(const struct model *model, const struct group *group) {
  FOR_MEMBERS(c, group) {
    const char *cast = "";
    if (group->sort == HANDLES) cast = "(abi_handle)";
    if (group->sort == OPAQUE) cast = "(abi_pointer)";
    if (c->type) cast = formatted("(%s)", sentinel_type(model, c));
    printf("#define ABI_%s (%s%ld)\n", without_prefix(c->name), cast, c->value);
  }
}

/* One conversion function: for each member that the vendor has, `if (value TEST FROM) ACTION TO`.
 */
static void print_direction(const struct group *group, bool to_vendor) {
  const bool mask = group->sort == MASK, opaque = group->sort == OPAQUE;
  const char *ours = opaque ? "abi_pointer" : "int", *theirs = group->kind->type;
  printf("static inline %s %s_%s_vendor(%s value) {\n", to_vendor ? theirs : ours,
         group->kind->name, to_vendor ? "to" : "from", to_vendor ? ours : theirs);
  puts(mask ? "  int result = 0;" : "  (void)value;");
  FOR_MEMBERS(c, group) {
    const char *abi = formatted("ABI_%s", without_prefix(c->name));
    const char *from = to_vendor ? abi : c->name, *to = to_vendor ? c->name : abi;
    printf("#ifdef VENDOR_HAS_%s\n", c->name);
    if (mask)
      printf("  if (value & %s) result |= %s, value &= ~%s;\n", from, to, from);
    else
      printf("  if (value == %s) return %s;\n", from, to);
    puts("#endif");
  }
  if (mask)
    puts(to_vendor ? "  return value ? result | INVALID_BIT : result;" : "  return result;");
  else if (opaque)
    puts("  return value;");
  else
    printf("  return %s;\n",
           to_vendor ? formatted("(%s)INVALID_CONSTANT", theirs) : "ABI_UNDEFINED");
  puts("}");
}

void print_wrapper_types(const struct model *model) {
  print_types(model);
  FOR_GROUPS(group, model) print_constants(model, group);
  FOR_GROUPS(group, model) {
    if (group->sort != ENUM && group->sort != MASK && group->sort != OPAQUE) continue;
    print_direction(group, true);
    print_direction(group, false);
  }
}
