/* Which procedures and arguments the standard gives each Fortran binding. */
#include "fortran.h"

#include <ctype.h>

char *lower_case(const char *name) {
  char *lower = formatted("%s", name);
  for (char *c = lower; *c; c++) *c = (char)tolower((unsigned char)*c);
  return lower;
}

/* A generic name cannot have two procedures that differ only in MPI_Aint against MPI_Count. */
static bool differs_from_small_form(const struct function *f) {
  FOR_PARAMETERS(p, f) {
    if (p->kind->large_type && !is_kind(p, "bytes")) return true;
  }
  return !f->small;
}

bool has_binding(const struct function *f, enum binding binding) {
  if (f->c_only) return false;
  if (binding == F77) return !f->large_form_of;
  return !f->no_f08 && !f->removed && differs_from_small_form(f);
}

bool has_ierror(const struct function *f) { return !f->returns && !f->no_ierror; }

bool has_result(const struct function *f) {
  return f->returns && !same_string(f->returns->name, "void");
}

bool is_fortran_argument(const struct parameter *p) { return !p->c_only && !is_kind(p, "varargs"); }

enum buffer_form buffer_form_of(const struct function *f, enum binding binding) {
  FOR_ARGUMENTS(p, f) {
    if (binding == F08 && is_choice(p, binding)) return OWN_DESCRIPTORS;
  }
  return ADDRESSES;
}

bool has_bind_c_form(const struct function *f) {
  FOR_ARGUMENTS(p, f) {
    if (p->async && is_choice(p, F08)) return true;
  }
  return false;
}

const char *specific_name(const struct function *f, enum binding binding) {
  if (binding == F77) return f->name;
  return formatted("%s_f08%s", f->name, buffer_form_of(f, binding) == ADDRESSES ? "" : "ts");
}
