/* Prints the lists of wrapper/vendor/ and wrapper/core/. */
#include "../outputs.h"
#include "wrapper.h"

#include <stdio.h>

static bool is_persistent_collective(const struct function *f) { return f->starts_as; }
static bool is_partitioned_init(const struct function *f) { return f->partitioned; }

static bool is_file_request(const struct function *f) {
  return started_request(f) && first_of_kind(f, "file");
}

static void print_list(const struct model *model, const char *name,
                       bool (*belongs)(const struct function *)) {
  printf("#define %s(X) \\\n", name);
  FOR_FUNCTIONS(f, model) {
    if (belongs(f))
      printf("  X(%s, (%s), (%s)) \\\n", f->stem, parameter_list(f, VENDOR), argument_list(f));
  }
  putchar('\n');
}

void print_vendor_header(const struct model *model) {
  puts("struct functions {");
  FOR_FUNCTIONS(f, model) {
    if (needs_vendor(f)) printf("  %s;\n", prototype(f, formatted("(*%s)", f->stem), VENDOR));
  }
  puts("};");
  print_list(model, "EACH_PERSISTENT_COLLECTIVE", is_persistent_collective);
  print_list(model, "EACH_PARTITIONED_INIT", is_partitioned_init);
  print_list(model, "EACH_FILE_REQUEST", is_file_request);
}

static void print_unsupported(const struct function *f) {
  printf("static SELDOM %s {\n  %s\n", prototype(f, formatted("unsupported_%s", f->stem), VENDOR),
         discard_arguments(f));
  printf(f->returns ? "  raise_unsupported(%s);\n  return 0;\n}\n"
                    : "  return raise_unsupported(%s);\n}\n",
         site_of(f, VENDOR));
}

void print_vendor_source(const struct model *model) {
  puts("#include \"vendor/own_errors.h\"\n");
  FOR_FUNCTIONS(f, model) {
    if (needs_vendor(f)) print_unsupported(f);
  }
  puts("const struct function_entry function_entries[] = {");
  FOR_FUNCTIONS(f, model) {
    if (needs_vendor(f))
      printf("  {\"%s\", %s, (mpt_address)unsupported_%s},\n", f->name, f->mpix ? "true" : "false",
             f->stem);
  }
  puts("};");
}

static void print_error_classes(const struct model *model) {
  puts("struct error_class error_classes[] = {");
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
  puts("void list_predefined(void) {");
  FOR_GROUPS(group, model) {
    if (group->sort != HANDLES) continue;
    const struct constant *null = group->members;
    FOR_MEMBERS(c, group) {
      const char *rest = formatted("%ld, sizeof(%s));", null->value, group->kind->type);
      printf("#ifdef VENDOR_HAS_%s\n  define_predefined(%ld, BITS(%s), %s\n", c->name, c->value,
             c->name, rest);
      printf("#else\n  define_predefined(%ld, BITS(%s), %s\n#endif\n", c->value, null->name, rest);
    }
  }
  puts("}\nconst struct mpt_handle standard_handles[] = {");
  for (const struct constant *c = late_bound_constants(model); c->name; c++)
    printf("  {\"%s\", %ld},\n", c->name, c->value);
  puts("};\nconst size_t standard_handle_count = LENGTH(standard_handles);");
}

void print_core_source(const struct model *model) {
  puts("#include \"core/error_codes.h\"\n#include \"core/predefined.h\"\n");
  print_error_classes(model);
  print_handles(model);
}
