/* Which procedures and arguments the standard gives each Fortran binding. */
#include "fortran.h"

#include <ctype.h>
#include <string.h>

char *lower_case(const char *name) {
  char *result = formatted("%s", name);
  for (char *c = result; *c; c++) *c = (char)tolower((unsigned char)*c);
  return result;
}

bool is_large_form(const struct function *f) { return f->large_form_of; }

/* A generic name cannot have two procedures that differ only in MPI_Aint against MPI_Count. */
static bool differs_from_small_form(const struct function *f) {
  FOR_PARAMETERS(p, f) {
    if (p->kind->large_type && !is_kind(p, "bytes")) return true;
  }
  return !f->small;
}

/* The attribute functions of MPI-1 were deprecated before there was an mpi_f08. */
static bool is_older_than_f08(const struct function *f) {
  return f->removed || starts_with(f->stem, "Attr_") || starts_with(f->stem, "Keyval_") ||
         first_of_kind(f, "int_state");
}

bool has_binding(const struct function *f, enum binding binding) {
  if (f->c_only) return false;
  if (binding == F77) return !is_large_form(f);
  return !is_older_than_f08(f) && differs_from_small_form(f);
}

bool has_ierror(const struct function *f) {
  return !f->returns && !same_string(f->stem, "Pcontrol");
}

bool is_fortran_argument(const struct function *f, const struct parameter *p) {
  (void)f;
  return !is_kind(p, "varargs") && !p->c_only;
}

bool is_choice(const struct parameter *p, enum binding binding) {
  return is_kind(p, "buffer") || is_kind(p, "memory") || is_kind(p, "bsend_buffer") ||
         (binding == F77 && is_kind(p, "bsend_address"));
}

bool is_character(const struct parameter *p) {
  return is_kind(p, "string") || is_kind(p, "strings") || is_kind(p, "arguments") ||
         is_kind(p, "argvs");
}

bool is_narrow(const struct function *f, const struct parameter *p) {
  return starts_with(p->kind->name, "int_") || (f->removed && is_kind(p, "aint"));
}

bool takes_descriptors(const struct function *f, enum binding binding) {
  FOR_PARAMETERS(p, f) {
    if (binding == F08 && is_choice(p, binding)) return true;
  }
  return false;
}

bool is_bound_to_c(const struct function *f, enum binding binding) {
  FOR_PARAMETERS(p, f) {
    if (binding == F08 && is_choice(p, binding) && p->async) return true;
  }
  return false;
}

const char *specific_name(const struct function *f, enum binding binding) {
  if (binding == F77) return f->name;
  return formatted("%s_f08%s", f->name, takes_descriptors(f, binding) ? "ts" : "");
}
