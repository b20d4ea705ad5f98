/* Prints the generated part of the wrapper's upper layer, which is compiled once for each table. */
#include "../outputs.h"
#include "wrapper.h"

#include <stdio.h>

enum { MOST_COMPARISONS = 4 };

static void print_handle_kind(const struct group *group) {
  const char *kind = group->kind->name, *type = group->kind->type;
  printf("static inline abi_handle %s_constant(%s handle) {\n", kind, type);
  if (group->member_count > MOST_COMPARISONS) {
    puts("  return find_predefined(BITS(handle));");
  } else {
    FOR_MEMBERS(c, group) {
      const char *theirs =
          c == group->members ? c->name : formatted("(%s)predefined[%ld]", type, c->value);
      printf("  if (handle == %s) return %ld;\n", theirs, c->value);
    }
    puts("  return 0;");
  }
  printf("}\nHANDLE_CONVERSIONS(%s, %s, %s)\n\n", kind, type, group->members[0].name);
}

void print_convert_header(const struct model *model) {
  FOR_GROUPS(group, model) {
    if (group->sort == HANDLES) print_handle_kind(group);
  }
  FOR_CALLBACKS(f, model) printf("%s;\n", callback_prototype(f));
  FOR_FUNCTIONS(f, model) {
    if (!f->same_as) printf("%s;\n", prototype(f, formatted("CONVERTED(%s)", f->stem), PROGRAM));
  }
}

void print_convert_source(const struct model *model) {
  puts("#include \"convert/convert.h\"\n");
  FOR_CALLBACKS(f, model) print_callback(model, f);
  FOR_FUNCTIONS(f, model) {
    if (needs_vendor(f) && !f->manual) print_conversion(f);
  }
  print_direct_functions(model);
  puts("static struct mpt_function functions[] = {");
  FOR_FUNCTIONS(f, model) {
    printf("  {\"%s\", (mpt_address)CONVERTED(%s), MPT_PROVIDED},\n", f->name,
           without_prefix(f->same_as ? f->same_as : f->name));
  }
  puts("};\nconst struct table CONVERTED(table) = {functions, LENGTH(functions), "
       "CONVERTED(end_direct_mode)};");
}
