/* Prints the generated part of the wrapper's lower layer; wrapper/lists.h describes the lists. */
#include "../outputs.h"
#include "wrapper.h"

#include <stdio.h>

void print_vendor_header(const struct model *model) {
  puts("struct vendor {");
  FOR_FUNCTIONS(f, model) {
    /* lifetime.c replaces the functions that free requests while other threads use them.
     * Call them as (*vendor.Wait)(...): without the star, gcc does not load them atomically. */
    const char *member = formatted("(*%s%s)", f->completes ? "_Atomic " : "", f->stem);
    if (needs_vendor(f)) printf("  %s;\n", prototype(f, member, VENDOR));
  }
  puts("};\nstruct support {");
  FOR_FUNCTIONS(f, model) {
    if (needs_vendor(f)) printf("  enum mpt_support %s;\n", f->stem);
  }
  puts("};");
}

static void print_unsupported(const struct function *f) {
  printf("static %s {\n  %s\n", prototype(f, formatted("unsupported_%s", f->stem), VENDOR),
         discard_arguments(f));
  printf(f->returns ? "  raise_unsupported(%s);\n  return 0;\n}\n"
                    : "  return raise_unsupported(%s);\n}\n",
         site_of(f, VENDOR));
}

static void print_functions(const struct model *model) {
  FOR_FUNCTIONS(f, model) {
    if (!needs_vendor(f)) continue;
    print_unsupported(f);
    if (can_narrow(f)) print_narrowed(f);
  }
  puts("const struct vendor_function vendor_functions[] = {");
  FOR_FUNCTIONS(f, model) {
    if (!needs_vendor(f)) continue;
    printf("  {\"%s\", offsetof(struct vendor, %s), &support.%s, %s, (mpt_address)unsupported_%s, ",
           f->name, f->stem, f->stem, f->mpix ? "true" : "false", f->stem);
    if (can_narrow(f))
      printf("(mpt_address)narrowed_%s, &support.%s},\n", f->stem, f->small->stem);
    else
      puts("NULL, NULL},");
  }
  puts("};\nconst size_t vendor_function_count = LENGTH(vendor_functions);");
}

static void print_error_classes(const struct model *model) {
  puts("const struct error_class error_classes[] = {");
  FOR_GROUPS(group, model) {
    if (group->sort != ERRORS) continue;
    FOR_MEMBERS(c, group) {
      printf("#ifdef VENDOR_HAS_%s\n  {\"%s\", %ld, %s},\n", c->name, c->name, c->value, c->name);
      printf("#else\n  {\"%s\", %ld, NO_SUCH_CLASS},\n#endif\n", c->name, c->value);
    }
  }
  puts("};\nconst size_t error_class_count = LENGTH(error_classes);");
}

static void print_handles(const struct model *model) {
  puts("void list_predefined(void (*define)(abi_handle, uintptr_t, abi_handle, size_t)) {");
  FOR_GROUPS(group, model) {
    if (group->sort != HANDLES) continue;
    const struct constant *null = group->members;
    FOR_MEMBERS(c, group) {
      const char *rest = formatted("%ld, sizeof(%s));", null->value, group->kind->type);
      printf("#ifdef VENDOR_HAS_%s\n  define(%ld, BITS(%s), %s\n", c->name, c->value, c->name,
             rest);
      printf("#else\n  define(%ld, BITS(%s), %s\n#endif\n", c->value, null->name, rest);
    }
  }
  puts("}\nconst struct mpt_handle standard_handles[] = {");
  for (const struct constant *c = late_bound_constants(model); c->name; c++)
    printf("  {\"%s\", %ld},\n", c->name, c->value);
  puts("};\nconst size_t standard_handle_count = LENGTH(standard_handles);");
}

void print_vendor_source(const struct model *model) {
  puts("#include \"lists.h\"\n#include \"narrow.h\"\n");
  print_functions(model);
  print_error_classes(model);
  print_handles(model);
}
