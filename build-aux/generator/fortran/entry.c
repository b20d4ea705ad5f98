/* The Fortran procedures, written in C. Every argument comes by address, an absent one is null, and
 * the lengths of strings follow the other arguments. */
#include "../c/c_syntax.h"
#include "../outputs.h"
#include "body.h"

#include <stdio.h>

static const char *pointer_type(const struct procedure *procedure, const struct parameter *p) {
  static const char *const choices[] = {[ADDRESSES] = "void",
                                        [OWN_DESCRIPTORS] = "const descriptor",
                                        [C_DESCRIPTORS] = "const c_descriptor"};
  const enum role role = role_of(p);
  if (is_choice(p, procedure->binding)) return choices[procedure->buffers];
  if (is_character(p)) return "char";
  if (role == ROLE_CALLBACK) return "procedure";
  if (role == ROLE_HANDLE || role == ROLE_RANGES || is_narrow(procedure->f, p)) return "MPI_Fint";
  return role == ROLE_STATE || role == ROLE_ATTRIBUTE ? "MPI_Aint" : p->type;
}

static const char *signature(const struct procedure *procedure) {
  const struct function *f = procedure->f;
  const char *list = "";
  FOR_ARGUMENTS(p, f)
  list = joined(list, ", ", formatted("%s *%s", pointer_type(procedure, p), p->name));
  if (has_ierror(f)) list = joined(list, ", ", "MPI_Fint *ierror");
  FOR_ARGUMENTS(p, f) {
    if (is_character(p)) list = joined(list, ", ", formatted("size_t %s_length", p->name));
  }
  return formatted("%s %s(%s)", f->returns ? f->returns->type : "void", procedure->name,
                   *list ? list : "void");
}

static void print_call_begin(const struct function *f) {
  const struct parameter *object = error_parameter(f);
  const char *absent = f->file_errors ? "MPI_FILE_NULL" : "0";
  const char *product = started_request(f) ? "NEW_REQUEST" : "NO_REQUEST";
  printf("  struct call call;\n  call_begin(&call, ON(\"%s\", %s, %s), %s);\n", f->name,
         error_object_kind(f), object ? formatted("c_%s", object->name) : absent,
         f->persistent ? "PERSISTENT_REQUEST" : product);
}

static void print_body(const struct body *body) {
  const struct function *f = body->f;
  const char *arguments = "";
  for (size_t i = 0; i < f->parameter_count; i++)
    if (body->arguments[i]) arguments = joined(arguments, ", ", body->arguments[i]);
  const char *call = formatted("%s%s(%s)", body->procedure.prefix, f->name, arguments);
  if (!has_ierror(f)) {
    if (*body->before || *body->after)
      fail_at_line(f->line,
                   "without an error code, Fortran can pass only numbers and input handles");
    printf("%s  %s%s;\n", body->handles, has_result(f) ? "return " : "", call);
    return;
  }
  fputs(body->handles, stdout);
  if (body->has_call_record) print_call_begin(f);
  printf("%s%s  int code = %s%s;\n", body->before, body->buffers,
         body->has_call_record ? "call.error ? call.error : " : "", call);
  static const char report[] = "  if (ierror) *ierror = code;\n";
  if (!body->has_call_record) { /* The code is final, and need not be kept across other calls. */
    printf("%s%s", report, body->after);
    return;
  }
  const struct parameter *request = started_request(f);
  printf("%s  call_end(&call, code, %s);\n%s", body->after,
         request ? formatted("&c_%s", request->name) : "NULL", report);
}

static struct body converted(const struct model *model, struct procedure procedure) {
  struct body body = {.model = model,
                      .procedure = procedure,
                      .f = procedure.f,
                      .handles = "",
                      .before = "",
                      .buffers = "",
                      .after = ""};
  convert_arguments(&body);
  return body;
}

void print_procedure(const struct model *model, struct procedure procedure) {
  const struct body body = converted(model, procedure);
  const char *head = signature(&procedure);
  const bool is_rare = procedure.for_tools || procedure.f->large_form_of;
  printf("\nEXPORTED %s;\n%s%s {\n", head, is_rare ? "SELDOM " : effort(procedure.f), head);
  print_body(&body);
  puts("}");
}

/* Without the underscores that the compiler appends. */
static const char *linker_stem(const char *prefix, const char *name) {
  return lower_case(formatted("%s%s", prefix, name));
}

/* Messages are posted by the hundred, so they take the way of trampoline/fortran/shortcuts.h. */
static bool has_shortcut(const struct function *f, enum buffer_form buffers) {
  return buffers == ADDRESSES && first_of_kind(f, "tag") && started_request(f) && !f->persistent &&
         !first_of_kind(f, "string");
}

static void print_with_shortcut(const struct model *model, struct procedure procedure) {
  struct procedure general = procedure;
  general.name = formatted("general_%s", procedure.name);
  const struct body body = converted(model, general);
  /* `used` keeps its parameters as they are, for a tail call. */
  printf("\nstatic __attribute__((noinline, used)) %s {\n", signature(&general));
  print_body(&body);
  puts("}");
  const char *arguments = "";
  FOR_ARGUMENTS(p, procedure.f) arguments = joined(arguments, ", ", p->name);
  procedure.fallback = formatted("{ %s(%s, ierror); return; }", general.name, arguments);
  print_procedure(model, procedure);
}

static void print_bind_c_form(struct procedure own, const char *name) {
  struct procedure bound = own;
  bound.name = name;
  bound.buffers = C_DESCRIPTORS;
  const char *arguments = "", *head = signature(&bound);
  FOR_ARGUMENTS(p, own.f) {
    arguments = joined(arguments, ", ",
                       is_choice(p, F08) ? formatted("OWN_DESCRIPTOR(%s)", p->name) : p->name);
  }
  printf("EXPORTED %s;\nSELDOM %s { local_%s(%s, ierror); }\n", head, head, own.name, arguments);
}

static void print_binding(const struct model *model, const struct function *f, const char *prefix,
                          enum binding binding) {
  const enum buffer_form buffers = buffer_form_of(f, binding);
  const char *specific = specific_name(f, binding), *stem = linker_stem(prefix, specific);
  const struct procedure procedure = {.f = f,
                                      .name = formatted("%s_", stem),
                                      .prefix = prefix,
                                      .binding = binding,
                                      .buffers = buffers,
                                      .for_tools = *prefix};
  if (has_shortcut(f, buffers) && !procedure.for_tools)
    print_with_shortcut(model, procedure);
  else
    print_procedure(model, procedure);
  printf("EXPORT_OTHER_SPELLINGS(%s);\n", stem);
  if (binding == F08 && has_bind_c_form(f)) {
    printf("LOCAL_ALIAS(%s);\n", procedure.name);
    print_bind_c_form(procedure, formatted("%s%s", prefix, specific));
  }
}

/* The procedure of programs that were linked when the constant had the standard ABI's value. */
static void print_first_version(const struct model *model, const struct function *f,
                                const char *prefix, enum binding binding) {
  const char *stem = linker_stem(prefix, specific_name(f, binding));
  print_procedure(model, (struct procedure){.f = f,
                                            .name = formatted("first_%s_", stem),
                                            .prefix = formatted("standard_%s", prefix),
                                            .binding = binding});
  printf("EXPORT_AS_FIRST_VERSION(%s);\n", stem);
}

static void print_synonym(const struct function *f, const char *prefix, const char *name) {
  printf("EXPORT_SYNONYM(%s, %s);\n", linker_stem(prefix, name), linker_stem(prefix, f->name));
}

static void print_procedures(const struct model *model, const char *prefix) {
  puts("/* Generated from mpi-abi.txt. */\n#include \"trampoline/fortran/conversions.h\"\n"
       "#include \"trampoline/fortran/shortcuts.h\"\n#include \"trampoline/loader/dargs.h\"\n");
  FOR_GROUPS(group, model) {
    if (group->sort == HANDLES)
      printf("#define FORTRAN_NULL_%s %ld\n", group->kind->infix, group->members[0].value);
  }
  FOR_FUNCTIONS(f, model) {
    if (f->revised && has_binding(f, F77)) print_first_version(model, f, prefix, F77);
    if (f->revised && has_binding(f, F08)) print_first_version(model, f, prefix, F08);
    if (has_binding(f, F77)) {
      print_binding(model, f, prefix, F77);
      if (first_of_kind(f, "baseptr")) print_synonym(f, prefix, formatted("%s_cptr", f->name));
    }
    if (!has_binding(f, F08)) continue;
    /* A typed handle is one integer in memory, so only buffers make mpi_f08 differ. */
    if (f->large_form_of || buffer_form_of(f, F08) != ADDRESSES ||
        first_of_kind(f, "bsend_address"))
      print_binding(model, f, prefix, F08);
    else
      print_synonym(f, prefix, specific_name(f, F08));
  }
}

void print_fortran_procedures(const struct model *model) {
  print_procedures(model, "");
  print_sizeof_procedures();
}

void print_fortran_profiling_procedures(const struct model *model) { print_procedures(model, "P"); }
