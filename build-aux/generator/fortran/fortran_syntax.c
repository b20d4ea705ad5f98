/* Spells the model's functions in Fortran. */
#include "fortran.h"

#include <stdio.h>

static const char *standard_name(const struct function *f, const struct parameter *p) {
  if (same_string(p->name, "indx")) return "index";
  if (same_string(f->stem, "Precv_init") && same_string(p->name, "dest")) return "source";
  if (same_string(f->stem, "Status_get_error") || same_string(f->stem, "Status_set_error"))
    return is_kind(p, "error") ? "err" : p->name;
  return p->name;
}

const char *dummy_arguments(const struct function *f) {
  const char *list = "";
  int count = 0;
  FOR_PARAMETERS(p, f) {
    if (is_fortran_argument(f, p))
      list = joined(list, count++ % 3 ? ", " : ", &\n      ", standard_name(f, p));
  }
  return has_ierror(f) ? joined(list, ", ", "ierror") : list;
}

static const char *integer_type(const char *c_type) {
  if (same_string(c_type, "MPI_Aint")) return "integer(MPI_ADDRESS_KIND)";
  if (same_string(c_type, "MPI_Offset")) return "integer(MPI_OFFSET_KIND)";
  if (same_string(c_type, "MPI_Count")) return "integer(MPI_COUNT_KIND)";
  return "integer(MPI_INTEGER_KIND)";
}

static bool is_integer_status(const struct parameter *p, enum dialect dialect) {
  return is_kind(p, "f_status") || (is_kind(p, "status") && dialect < WITH_TYPED_HANDLES);
}

static const char *type_of(const struct function *f, const struct parameter *p,
                           enum dialect dialect) {
  const bool typed = dialect >= WITH_TYPED_HANDLES;
  if (is_choice(p, typed ? F08 : F77)) return f->is_callback ? "type(c_ptr), value" : "type(*)";
  if (is_narrow(f, p) || is_integer_status(p, dialect)) return integer_type("int");
  if (is_character(p)) return dialect == INTEROPERABLE ? "character(kind=c_char)" : "character(*)";
  if (is_kind(p, "logical") || is_kind(p, "any_logical")) return "logical";
  if (is_kind(p, "status") || is_kind(p, "f08_status")) return "type(MPI_Status)";
  if (is_kind(p, "state") || is_kind(p, "attribute")) return integer_type("MPI_Aint");
  if (is_kind(p, "baseptr") || is_kind(p, "bsend_address"))
    return dialect == WITH_INTEGER_HANDLES ? integer_type("MPI_Aint") : "type(c_ptr)";
  if (p->kind->form == FORM_CALLBACK)
    return typed ? formatted("procedure(%s)", p->type) : "external";
  if (p->kind->form == FORM_HANDLE && typed) return formatted("type(%s)", p->type);
  return integer_type(p->type);
}

static const char *shape_of(const struct function *f, const struct parameter *p,
                            enum dialect dialect) {
  const bool typed = dialect >= WITH_TYPED_HANDLES;
  if (is_choice(p, typed ? F08 : F77)) return f->is_callback ? "" : typed ? "(..)" : "(*)";
  if (is_integer_status(p, dialect))
    return is_array(p) ? "(MPI_STATUS_SIZE, *)" : "(MPI_STATUS_SIZE)";
  if (is_kind(p, "ranges")) return "(3, *)";
  if (is_kind(p, "argvs")) return "(count, *)";
  const bool array = is_array(p) || is_kind(p, "weights") || is_kind(p, "arguments") ||
                     (is_character(p) && dialect == INTEROPERABLE);
  return array ? "(*)" : "";
}

/* An output that may be a sentinel, or be written only in part, has no intent. */
static const char *intent_of(const struct function *f, const struct parameter *p) {
  if (f->is_callback || p->kind->form == FORM_CALLBACK) return "";
  if (is_kind(p, "memory") || is_kind(p, "bsend_buffer") || same_string(p->name, "location"))
    return "";
  if (p->direction == IN) return ", intent(in)";
  if (is_kind(p, "buffer")) return "";
  if (p->direction == INOUT) return ", intent(inout)";
  const bool optional_output =
      is_kind(p, "status") || is_kind(p, "weights") || (is_kind(p, "error") && is_array(p));
  return optional_output ? "" : ", intent(out)";
}

/* Without TARGET, gfortran optimizes as if MPI forgot the address when the call returns. */
static bool address_is_kept(const struct function *f, const struct parameter *p) {
  return p->async || same_string(p->name, "location") ||
         (same_string(f->stem, "Grequest_start") && is_kind(p, "state"));
}

void print_declarations(const struct function *f, enum dialect dialect) {
  const bool typed = dialect >= WITH_TYPED_HANDLES;
  FOR_PARAMETERS(p, f) {
    if (!is_fortran_argument(f, p)) continue;
    const char *name = standard_name(f, p);
    printf("    %s%s%s%s :: %s%s\n", type_of(f, p, dialect), typed ? intent_of(f, p) : "",
           typed && p->async ? ", asynchronous" : "", address_is_kept(f, p) ? ", target" : "", name,
           shape_of(f, p, dialect));
    /* Beside MPI_IN_PLACE, old programs pass a plain 0 for the arrays that are ignored. */
    if (!typed && (is_choice(p, F77) || (p->unless && is_array(p))))
      printf("    !GCC$ ATTRIBUTES NO_ARG_CHECK :: %s\n    !DIR$ IGNORE_TKR %s\n", name, name);
  }
  if (has_ierror(f))
    printf("    %s%s :: ierror\n", integer_type("int"),
           typed && !f->is_callback ? ", optional, intent(out)" : "");
  else if (f->returns && !same_string(f->returns->type, "void"))
    printf("    %s :: answer\n", same_string(f->returns->type, "double")
                                     ? "real(c_double)"
                                     : integer_type(f->returns->type));
}
