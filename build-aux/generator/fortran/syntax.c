/* Spells the model's functions in Fortran. */
#include "fortran.h"

#include <stdio.h>

const char *dummy_arguments(const struct function *f) {
  const char *list = "";
  int count = 0;
  FOR_ARGUMENTS(p, f) list = joined(list, count++ % 3 ? ", " : ", &\n      ", p->fortran_name);
  return has_ierror(f) ? joined(list, ", ", "ierror") : list;
}

static bool is_integer_status(const struct parameter *p, bool typed) {
  return role_of(p) == ROLE_INTEGER_STATUS || (role_of(p) == ROLE_STATUS && !typed);
}

static const char *type_of(const struct function *f, const struct parameter *p,
                           enum dialect dialect) {
  const bool typed = dialect == WITH_TYPED_HANDLES;
  const char *integer = number_type("int", p->line), *address = number_type("MPI_Aint", p->line);
  if (is_choice(p, typed ? F08 : F77)) return f->is_callback ? "type(c_ptr), value" : "type(*)";
  if (is_narrow(f, p) || is_integer_status(p, typed)) return integer;
  if (is_character(p)) return "character(*)";
  switch (role_of(p)) {
  case ROLE_LOGICAL:
  case ROLE_ANY_LOGICAL: return "logical";
  case ROLE_STATUS:
  case ROLE_TYPED_STATUS: return "type(MPI_Status)";
  case ROLE_STATE:
  case ROLE_ATTRIBUTE: return address;
  case ROLE_BASE_POINTER:
  case ROLE_DETACHED_BUFFER: return dialect == WITH_INTEGER_HANDLES ? address : "type(c_ptr)";
  case ROLE_CALLBACK: return typed ? formatted("procedure(%s)", p->type) : "external";
  case ROLE_HANDLE: return typed ? formatted("type(%s)", p->type) : integer;
  case ROLE_RANGES: return integer;
  default: return number_type(p->type, p->line);
  }
}

static const char *shape_of(const struct function *f, const struct parameter *p, bool typed) {
  const enum role role = role_of(p);
  if (is_choice(p, typed ? F08 : F77)) return f->is_callback ? "" : typed ? "(..)" : "(*)";
  if (is_integer_status(p, typed))
    return is_array(p) ? "(MPI_STATUS_SIZE, *)" : "(MPI_STATUS_SIZE)";
  if (role == ROLE_RANGES) return "(3, *)";
  if (role == ROLE_ARGUMENT_LISTS) return formatted("(%s, *)", p->length);
  return is_array(p) || role == ROLE_WEIGHTS || role == ROLE_ARGUMENTS ? "(*)" : "";
}

/* An output that may be a sentinel, or be written only in part, has no intent. Nor has a buffer
 * that may be written through its address later. */
static const char *intent_of(const struct function *f, const struct parameter *p) {
  const enum role role = role_of(p);
  if (f->is_callback || role == ROLE_CALLBACK || role == ROLE_MEMORY ||
      role == ROLE_ATTACHED_BUFFER)
    return "";
  if (role == ROLE_BUFFER && (p->direction != IN || p->kept)) return "";
  if (p->direction == IN) return ", intent(in)";
  if (p->direction == INOUT) return ", intent(inout)";
  const bool optional_output =
      role == ROLE_STATUS || role == ROLE_WEIGHTS || (role == ROLE_ERROR && is_array(p));
  return optional_output ? "" : ", intent(out)";
}

void print_declarations(const struct function *f, enum dialect dialect) {
  const bool typed = dialect == WITH_TYPED_HANDLES;
  FOR_ARGUMENTS(p, f) {
    const char *name = p->fortran_name;
    /* Without TARGET, gfortran optimizes as if MPI forgot the address when the call returns. */
    printf("    %s%s%s%s :: %s%s\n", type_of(f, p, dialect), typed ? intent_of(f, p) : "",
           typed && p->async ? ", asynchronous" : "", p->async || p->kept ? ", target" : "", name,
           shape_of(f, p, typed));
    /* Beside MPI_IN_PLACE, old programs pass a plain 0 for the arrays that are ignored. */
    if (!typed && (is_choice(p, F77) || (p->unless && is_array(p))))
      printf("    !GCC$ ATTRIBUTES NO_ARG_CHECK :: %s\n    !DIR$ IGNORE_TKR %s\n", name, name);
  }
  if (has_ierror(f))
    printf("    %s%s :: ierror\n", number_type("int", f->line),
           typed && !f->is_callback ? ", optional, intent(out)" : "");
  else if (has_result(f))
    printf("    %s :: answer\n", number_type(f->returns->type, f->line));
}
