/* Prints foreign.c: the functions and predefined objects of the interface's C library. */
#include "../outputs.h"
#include "foreign.h"

#include <stdio.h>

static bool is_first_with_symbol(const struct fact *wanted) {
  FOR_FACTS(fact, VALUE) {
    if (same_string(fact->symbol, wanted->symbol)) return fact == wanted;
  }
  return false;
}

static void print_object(const char *symbol, const char *kind) {
  printf("EXPORTED _Alignas(max_align_t) char %s[%s];\n", symbol, find_fact(OBJECTS, kind)->value);
}

static void print_objects(const struct model *model) {
  FOR_GROUPS(group, model) {
    FOR_MEMBERS(c, group) {
      const struct fact *fact = find_fact(VALUE, c->name);
      if (fact && is_first_with_symbol(fact)) print_object(fact->symbol, group->kind->name);
    }
  }
  FOR_FACTS(fact, SPARE) print_object(fact->name, fact->value);
}

static void print_export(const char *name, const char *function) {
  printf("EXPORT_UNLESS_AMENDED(%s, foreign_%s);\n", name, without_prefix(function));
}

void print_foreign_library(const struct model *model, const char *interface_path) {
  read_interface(model, interface_path);
  puts("#include \"trampoline/foreign/conversions.h\"\n");
  print_objects(model);
  FOR_CALLBACKS(f, model) print_foreign_callback(f);
  FOR_FUNCTIONS(f, model) {
    if (!f->same_as) print_foreign_function(f);
  }
  FOR_FUNCTIONS(f, model) print_export(f->name, f->same_as ? f->same_as : f->name);
  FOR_FACTS(fact, ALIAS) print_export(fact->name, fact->value);
  FOR_FACTS(fact, UNSUPPORTED) {
    const char *name = fact->name;
    printf("static int refuse_%s(void) { return refuse_extension(\"%s\"); }\n", name, name);
    printf("EXPORT(%s, refuse_%s);\n", name, name);
  }
}
