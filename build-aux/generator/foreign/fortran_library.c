/* Prints fortran.c: the procedures of the interface's mpif.h, mpi and mpi_f08. Their bodies are
 * those of our own bindings. As in the vendors' libraries, MPI_X and PMPI_X are one procedure. */
#include "../fortran/fortran.h"
#include "../outputs.h"
#include "foreign.h"

#include <ctype.h>
#include <stdio.h>

static const char *upper_case(const char *name) {
  char *upper = formatted("%s", name);
  for (char *c = upper; *c; c++) *c = (char)toupper((unsigned char)*c);
  return upper;
}

static enum buffer_form f08_buffers(const struct function *f) {
  const bool described = is_set("f08_buffers", "descriptors");
  return described && buffer_form_of(f, F08) != ADDRESSES ? OWN_DESCRIPTORS : ADDRESSES;
}

static const char *define(const struct model *model, const struct function *f,
                          enum binding binding) {
  const char *name = formatted("%s_%s", binding == F77 ? "f77" : "f08", f->stem);
  print_procedure(model,
                  (struct procedure){.f = f,
                                     .name = name,
                                     .prefix = is_set("fortran_calls", "PMPI") ? "P" : "",
                                     .binding = binding,
                                     .buffers = binding == F77 ? ADDRESSES : f08_buffers(f)});
  return name;
}

static void export_f77(const char *name, const char *definition) {
  print_exports(formatted("{,p}%s{,_,__}", lower_case(name)), definition);
  print_exports(formatted("{,P}%s", upper_case(name)), definition);
}

static void export_f08(const struct function *f, const char *name, const char *definition) {
  const char *form = f08_buffers(f) == ADDRESSES ? "_f08" : "_f08ts";
  const int prefix = (int)(without_prefix(name) - name - 1);
  const char *prefixes = formatted("{%s,%s%s}", lower_case(formatted("%.*s", prefix, name)),
                                   setting("f08_profiling_prefix"), prefix > 3 ? "x" : "");
  print_exports(formatted("%s_%s%s_", prefixes, lower_case(without_prefix(name)), form),
                definition);
  if (f->large_form_of)
    print_exports(formatted("%s_%s%s%s_", prefixes, lower_case(without_prefix(f->large_form_of)),
                            form, setting("f08_large_suffix")),
                  definition);
}

static void print_function(const struct model *model, const struct function *f) {
  const char *f77 = has_binding(f, F77) ? define(model, f, F77) : NULL, *f08 = NULL;
  if (has_binding(f, F08) && (f77 || find_fact(SETTING, "f08_large_suffix"))) {
    /* A typed handle is one integer in memory, so only buffers make mpi_f08 differ. */
    const bool differs = f08_buffers(f) != ADDRESSES || first_of_kind(f, "bsend_address");
    f08 = f77 && !differs ? f77 : define(model, f, F08);
  }
  if (f77) export_f77(f->name, f77);
  if (f77 && first_of_kind(f, "baseptr")) export_f77(formatted("%s_cptr", f->name), f77);
  if (f08) export_f08(f, f->name, f08);
  FOR_FACTS(fact, ALIAS) {
    if (f77 && same_string(fact->value, f->name)) export_f77(fact->name, f77);
    if (f08 && same_string(fact->value, f->name)) export_f08(f, fact->name, f08);
  }
  FOR_FACTS(fact, PROCEDURE) {
    if (f77 && same_string(fact->value, f->name)) print_exports(fact->name, f77);
  }
}

static bool is_callback_type(const struct model *model, const char *type) {
  FOR_CALLBACKS(f, model) {
    if (same_string(type, formatted("%s*", f->name))) return true;
  }
  return false;
}

/* An alias must be in the file that defines what it names. */
static void print_predefined_callbacks_of(const struct model *model) {
  puts("#include \"trampoline/fortran/predefined_callbacks.c\"");
  FOR_GROUPS(group, model) {
    FOR_MEMBERS(c, group) {
      if (!is_callback_type(model, c->type)) continue;
      const char *definition = formatted("%s_", lower_case(c->name));
      printf("EXPORT_AS(%s%s, %s);\n", setting("f08_callbacks"), lower_case(c->name), definition);
      print_exports(formatted("{,P}%s", c->name), definition);
      print_exports(formatted("p%s{,_,__}", lower_case(c->name)), definition);
    }
  }
}

void print_foreign_fortran(const struct model *model, const char *interface_path) {
  read_interface(model, interface_path);
  puts("#include \"trampoline/foreign/fortran/module_support.h\"\n"
       "#include \"trampoline/fortran/conversions.h\"\n");
  print_predefined_callbacks_of(model);
  print_module_symbols(model);
  /* The procedures are exported only under their other names. */
  puts("#undef EXPORTED\n#define EXPORTED static");
  FOR_FUNCTIONS(f, model) print_function(model, f);
}
