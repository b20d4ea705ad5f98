#include "fortran.h"

/* Kinds that mpi-abi.txt declares follow from their form. */
static const struct kind_role {
  const char *kind;
  enum role role;
  bool in_arrays, narrow;
} roles[] = {
    {"int", ROLE_NUMBER, true, false},
    {"fint", ROLE_NUMBER, true, false},
    {"double", ROLE_NUMBER, true, false},
    {"aint", ROLE_NUMBER, true, false},
    {"offset", ROLE_NUMBER, true, false},
    {"large_count", ROLE_NUMBER, true, false},
    {"count", ROLE_NUMBER, true, false},
    {"displacement", ROLE_NUMBER, true, false},
    {"bytes", ROLE_NUMBER, true, false},
    {"rank", ROLE_NUMBER, true, false},
    {"tag", ROLE_NUMBER, true, false},
    {"darg", ROLE_NUMBER, true, false},
    {"view_offset", ROLE_NUMBER, true, false},
    {"index", ROLE_INDEX, true, false},
    {"error", ROLE_ERROR, true, false},
    {"keyval", ROLE_KEYVAL, false, false},
    {"weights", ROLE_WEIGHTS, false, false},
    {"ranges", ROLE_RANGES, false, false},
    {"logical", ROLE_LOGICAL, true, false},
    {"any_logical", ROLE_ANY_LOGICAL, false, false},
    {"state", ROLE_STATE, false, false},
    {"int_state", ROLE_STATE, false, true},
    {"attribute", ROLE_ATTRIBUTE, false, false},
    {"int_attribute", ROLE_ATTRIBUTE, false, true},
    {"buffer", ROLE_BUFFER, false, false},
    {"memory", ROLE_MEMORY, false, false},
    {"bsend_buffer", ROLE_ATTACHED_BUFFER, false, false},
    {"bsend_address", ROLE_DETACHED_BUFFER, false, false},
    {"baseptr", ROLE_BASE_POINTER, false, false},
    {"string", ROLE_STRING, false, false},
    {"strings", ROLE_STRINGS, true, false},
    {"arguments", ROLE_ARGUMENTS, false, false},
    {"argvs", ROLE_ARGUMENT_LISTS, true, false},
    {"status", ROLE_STATUS, true, false},
    {"f_status", ROLE_INTEGER_STATUS, false, false},
    {"f08_status", ROLE_TYPED_STATUS, false, false},
};

static struct kind_role find_role(const struct parameter *p) {
  FOR_EACH(struct kind_role, row, roles, sizeof roles / sizeof *roles) {
    if (is_kind(p, row->kind)) return *row;
  }
  if (p->kind->form == FORM_HANDLE)
    return (struct kind_role){.role = ROLE_HANDLE, .in_arrays = true};
  if (p->kind->form == FORM_CALLBACK) return (struct kind_role){.role = ROLE_CALLBACK};
  if (p->kind->form == FORM_VALUE && p->kind->declared)
    return (struct kind_role){.role = ROLE_NUMBER, .in_arrays = true};
  fail_at_line(
      p->line,
      "Fortran has no form for the kind `%s`; give it one in fortran/roles.c, or use c_only",
      p->kind->name);
}

enum role role_of(const struct parameter *p) {
  const struct kind_role found = find_role(p);
  if (is_array(p) && !found.in_arrays)
    fail_at_line(p->line, "Fortran has no form for an array of the kind `%s`", p->kind->name);
  return found.role;
}

const char *number_type(const char *c_type, int line) {
  static const struct number {
    const char *in_c, *in_fortran;
  } numbers[] = {{"int", "integer(MPI_INTEGER_KIND)"},
                 {"MPI_Fint", "integer(MPI_INTEGER_KIND)"},
                 {"MPI_Aint", "integer(MPI_ADDRESS_KIND)"},
                 {"MPI_Offset", "integer(MPI_OFFSET_KIND)"},
                 {"MPI_Count", "integer(MPI_COUNT_KIND)"},
                 /* Not DOUBLE PRECISION, which -fdefault-real-8 widens. */
                 {"double", "real(selected_real_kind(15))"}};
  FOR_EACH(struct number, number, numbers, sizeof numbers / sizeof *numbers) {
    if (same_string(number->in_c, c_type)) return number->in_fortran;
  }
  fail_at_line(line, "Fortran has no number like `%s`; use c_only", c_type);
}

bool is_narrow(const struct function *f, const struct parameter *p) {
  return find_role(p).narrow || (f->removed && is_kind(p, "aint"));
}

bool is_choice(const struct parameter *p, enum binding binding) {
  const enum role role = role_of(p);
  return role == ROLE_BUFFER || role == ROLE_MEMORY || role == ROLE_ATTACHED_BUFFER ||
         (role == ROLE_DETACHED_BUFFER && binding == F77);
}

bool is_character(const struct parameter *p) {
  const enum role role = role_of(p);
  return role == ROLE_STRING || role == ROLE_STRINGS || role == ROLE_ARGUMENTS ||
         role == ROLE_ARGUMENT_LISTS;
}
