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

/* The Fortran library must see requests and split collectives end, also when C ends them. */
bool has_front(const struct function *f) {
  const struct parameter *request = first_of_kind(f, "request");
  const bool ends_split =
      first_of_kind(f, "file") && first_of_kind(f, "buffer") && !first_of_kind(f, "datatype");
  return ends_split || (request && request->direction != OUT && !f->returns);
}

/* A hand-written quick_NAME takes the place of the alias. */
static void print_fronts(const struct model *model) {
  const char *list = "";
  FOR_FUNCTIONS(f, model) {
    if (!has_front(f)) continue;
    printf("__typeof__(foreign_%s) quick_%s __attribute__((weak, alias(\"foreign_%s\")));\n",
           f->stem, f->stem, f->stem);
    printf("static __typeof__(foreign_%s) *front_%s = quick_%s;\n", f->stem, f->stem, f->stem);
    printf("static %s { return READ_RACING(front_%s)(%s); }\n",
           prototype(in_foreign_types(f), formatted("enter_%s", f->stem), PUBLIC), f->stem,
           argument_list(f));
    list = formatted("%s  {\"%s\", (mpt_address *)&front_%s},\n", list, f->name, f->stem);
  }
  printf("const struct front fronts[] = {\n%s  {NULL, NULL}};\n", list);
}

static void print_export(const char *name, const struct function *f) {
  printf("EXPORT_UNLESS_AMENDED(%s, %s_%s);\n", name, has_front(f) ? "enter" : "foreign",
         without_prefix(f->same_as ? f->same_as : f->name));
}

void print_foreign_library(const struct model *model, const char *interface_path) {
  read_interface(model, interface_path);
  puts("#include \"trampoline/foreign/translation.h\"\n");
  print_objects(model);
  FOR_CALLBACKS(f, model) print_foreign_callback(f);
  FOR_FUNCTIONS(f, model) {
    if (!f->same_as) print_foreign_function(f);
  }
  print_fronts(model);
  FOR_FUNCTIONS(f, model) print_export(f->name, f);
  FOR_FACTS(fact, ALIAS) print_export(fact->name, find_function(model, fact->value));
  FOR_FACTS(fact, UNSUPPORTED) {
    const char *name = fact->name;
    printf("static int refuse_%s(void) { return refuse_extension(\"%s\"); }\n", name, name);
    printf("EXPORT(%s, refuse_%s);\n", name, name);
  }
}
