/* The Fortran procedures, written in C. Every argument comes by address, an absent one is null, and
 * the lengths of strings follow the other arguments. */
#include "../c/c_syntax.h"
#include "../outputs.h"
#include "fortran.h"

#include <stdio.h>
#include <string.h>

static const char *pointer_type(const struct function *f, const struct parameter *p,
                                enum binding binding) {
  if (is_choice(p, binding)) return binding == F08 ? "const struct CFI_cdesc_t" : "void";
  if (is_character(p)) return "char";
  if (p->kind->form == FORM_CALLBACK) return "procedure";
  if (p->kind->form == FORM_HANDLE || is_narrow(f, p) || is_kind(p, "ranges")) return "MPI_Fint";
  return is_kind(p, "state") || is_kind(p, "attribute") ? "MPI_Aint" : p->type;
}

static const char *signature(const struct function *f, const char *name, enum binding binding) {
  const char *list = "";
  FOR_PARAMETERS(p, f) {
    if (is_fortran_argument(f, p))
      list = joined(list, ", ", formatted("%s *%s", pointer_type(f, p, binding), p->name));
  }
  if (has_ierror(f)) list = joined(list, ", ", "MPI_Fint *ierror");
  FOR_PARAMETERS(p, f) {
    if (is_fortran_argument(f, p) && is_character(p))
      list = joined(list, ", ", formatted("size_t %s_length", p->name));
  }
  return formatted("%s %s(%s)", f->returns ? f->returns->type : "void", name,
                   *list ? list : "void");
}

static const char *raise_failure(const struct function *f) {
  const struct parameter *p = error_parameter(f);
  if (f->file_errors) return "raise_on_file(&call, MPI_FILE_NULL)";
  if (!p || is_kind(p, "errhandler")) return "raise_on_comm(&call, MPI_COMM_SELF)";
  return formatted("raise_on_%s(&call, c_%s)", p->kind->name, p->name);
}

static void print_body(const struct function *f, const char *prefix, enum binding binding) {
  const struct conversion conversion = convert_arguments(f, binding);
  const char *call = formatted("%s%s(%s)", prefix, f->name, conversion.arguments);
  if (!has_ierror(f)) {
    printf("  %s%s;\n", f->returns ? "return " : "", call);
    return;
  }
  const bool may_fail = strstr(conversion.before, "&call");
  if (may_fail) call = formatted("call.error ? %s : %s", raise_failure(f), call);
  printf("%s%s  int code = %s;\n%s%s  if (ierror) *ierror = code;\n",
         may_fail ? "  struct call call = {0};\n" : "", conversion.before, call, conversion.after,
         may_fail ? "  end_call(&call);\n" : "");
}

static const char *linker_name(const char *prefix, const char *name) {
  return lower_case(formatted("%s%s_", prefix, name));
}

static void print_procedure(const struct function *f, const char *prefix, enum binding binding) {
  const bool bound = is_bound_to_c(f, binding);
  const bool behind_fortran = takes_descriptors(f, binding) && !bound;
  const char *specific = specific_name(f, binding);
  const char *exported =
      bound ? formatted("%s%s", prefix, specific) : linker_name(prefix, specific);
  const char *name = behind_fortran ? formatted("described_%s%s", prefix, f->name) : exported;
  const char *head = signature(f, name, binding);
  printf("\n%s%s;\n%s {\n", behind_fortran ? "" : "EXPORTED ", head, head);
  print_body(f, prefix, binding);
  puts("}");
  if (behind_fortran)
    printf("#ifdef FORTRAN_PASSES_C_DESCRIPTORS\nEXPORT_ALIAS(%s, %s);\n#endif\n", exported, name);
}

static void print_alias(const struct function *f, const char *prefix, const char *name) {
  printf("EXPORT_ALIAS(%s, %s);\n", linker_name(prefix, name), linker_name(prefix, f->name));
}

static void print_procedures(const struct model *model, const char *prefix) {
  puts("/* Generated from mpi-abi.txt. */\n#include \"trampoline/fortran/conversions.h\"\n");
  FOR_GROUPS(group, model) {
    if (group->sort != HANDLES) continue;
    const char *type = group->kind->type;
    printf("#define FORTRAN_NULL_%s %ld\n",
           same_string(type, "MPI_Datatype") ? "Type" : without_prefix(type),
           group->members[0].value);
  }
  FOR_FUNCTIONS(f, model) {
    if (has_binding(f, F77)) {
      print_procedure(f, prefix, F77);
      if (first_of_kind(f, "baseptr")) print_alias(f, prefix, formatted("%s_cptr", f->name));
    }
    if (!has_binding(f, F08)) continue;
    /* A typed handle is one integer in memory, so only buffers make mpi_f08 differ. */
    if (is_large_form(f) || takes_descriptors(f, F08) || first_of_kind(f, "bsend_address"))
      print_procedure(f, prefix, F08);
    else
      print_alias(f, prefix, specific_name(f, F08));
  }
}

void print_fortran_procedures(const struct model *model) {
  print_procedures(model, "");
  print_sizeof_procedures();
}

void print_fortran_profiling_procedures(const struct model *model) { print_procedures(model, "P"); }
