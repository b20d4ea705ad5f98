/* Prints the generated half of libtrampoline; trampoline/loader/generated_table.h describes it. */
#include "../outputs.h"
#include "c_syntax.h"

#include <stdio.h>

static const char *call_address(const struct function *f, const char *address) {
  return formatted("((%s(*)(%s))%s)(%s)", return_type(f, PUBLIC), parameter_list(f, PUBLIC),
                   address, argument_list(f));
}

static const char *call_slot(const struct function *f, const char *table, size_t slot) {
  return call_address(f, formatted("%s[%zu]", table, slot));
}

/* libmpi_abi keeps a copy of the table, because reaching another library's would cost each call an
 * instruction. Until its constructor has run, its slots forward to the original. */
static void print_table_copy(const struct model *model) {
  size_t slot = 0;
  FOR_FUNCTIONS(f, model) {
    printf("static SELDOM %s { return %s; }\n",
           prototype(f, formatted("forward_%s", f->stem), PUBLIC),
           call_slot(f, "mpitrampoline_table", slot++));
  }
  puts("static mpt_address TABLE[] = {");
  for (int half = 0; half < 2; half++)
    FOR_FUNCTIONS(f, model) printf("  (mpt_address)forward_%s,\n", f->stem);
  puts("};\n__attribute__((constructor)) static void copy_table(void) {\n"
       "  mpitrampoline_mirror_table(TABLE, sizeof TABLE / sizeof *TABLE);\n}");
}

void print_entry_points(const struct model *model) {
  puts("#include \"trampoline/loader/generated_table.h\"\n"
       "#include \"trampoline/loader/table.h\"\n"
       "#include \"trampoline/runtime/runtime.h\"\n\n"
       "#ifdef TRAMPOLINE_OWNS_TABLE\n"
       "#include \"table.c\"\n"
       "#else");
  print_table_copy(model);
  puts("#endif\n");
  size_t slot = 0;
  FOR_FUNCTIONS(f, model) {
    const char *upper = call_slot(f, "TABLE", model->function_count + slot);
    const char *call = call_slot(f, "TABLE", slot++);
    /* The header renames it. trampoline/loader/standard_dargs.c has the standard's name. */
    if (f->revised) puts("#ifdef TRAMPOLINE_OWNS_TABLE");
    printf("%s { return %s; }\n", prototype(f, f->name, PUBLIC), upper);
    printf("%s { return %s; }\n", prototype(f, formatted("P%s", f->name), PUBLIC), call);
    if (f->revised) puts("#endif");
  }
}

static void print_stub(const struct function *f, size_t slot) {
  printf("static SELDOM %s {\n", prototype(f, formatted("unbound_%s", f->stem), PUBLIC));
  printf("  mpt_address bound = trampoline_bind_slot(%zu);\n", slot);
  printf("  if (bound) return %s;\n", call_address(f, "bound"));
  const struct parameter *object = error_parameter(f);
  const char *error = formatted("trampoline_unbound_error(%zu, %s, (uintptr_t)%s)", slot,
                                error_object_kind(f), object ? object->name : "0");
  /* A vendor's constructor may ask whether MPI is initialized while the wrapper is being loaded. */
  const struct parameter *flag = first_of_kind(f, "logical");
  if (flag && flag->false_unbound)
    printf("  *%s = 0;\n  return MPI_SUCCESS;\n", flag->name);
  else if (f->returns)
    printf("  %s;\n  return 0;\n", error);
  else
    printf("  return %s;\n", error);
  puts("}");
}

void print_table(const struct model *model) {
  printf("/* The entry points use the local name, which needs no load from the GOT. */\n"
         "static mpt_address TABLE[%zu];\n"
         "extern mpt_address mpitrampoline_table[%zu]\n"
         "    __attribute__((alias(\"TABLE\"), visibility(\"default\")));\n\n",
         2 * model->function_count, 2 * model->function_count);
  size_t slot = 0;
  FOR_FUNCTIONS(f, model) print_stub(f, slot++);

  puts("\nstatic mpt_address TABLE[] = {");
  for (int half = 0; half < 2; half++)
    FOR_FUNCTIONS(f, model) printf("  (mpt_address)unbound_%s,\n", f->stem);
  puts("};\nconst char *const trampoline_slot_names[] = {");
  FOR_FUNCTIONS(f, model) printf("  \"%s\",\n", f->name);
  printf("};\nconst size_t trampoline_slot_count = %zu;\n", model->function_count);
  printf("struct trampoline_slot_state trampoline_slot_states[%zu];\n\n", model->function_count);

  const struct constant *globals = late_bound_constants(model), *c;
  for (c = globals; c->name; c++)
    printf("%s mpitrampoline_%s = (%s)%ld;\n", c->type, without_prefix(c->name), c->type, c->value);
  puts("const struct trampoline_global trampoline_globals[] = {");
  for (c = globals; c->name; c++)
    printf("  {\"%s\", &mpitrampoline_%s, sizeof(%s)},\n", c->name, without_prefix(c->name),
           c->type);
  printf("};\nconst size_t trampoline_global_count = %td;\n\n", c - globals);
}
