/* Converts each argument according to its role. */
#include "body.h"

static const struct parameter *first_in_role(const struct function *f, enum role role) {
  FOR_ARGUMENTS(p, f) {
    if (role_of(p) == role) return p;
  }
  return NULL;
}

static const char *convert_callback(struct body *body, const struct parameter *p) {
  const char *stem = lower_case(without_prefix(p->type));
  if (p->adapter)
    return formatted("adapter_for_%s%s(%s)", p->adapter, body->f->small ? "_c" : "", p->name);
  if (first_in_role(body->f, ROLE_STATE)) return formatted("call_%s", stem);
  ADD(body, before, "%s *c_%s = closure_for_%s(%s, %s);", p->type, p->name, stem, call_record(body),
      p->name);
  return formatted("c_%s", p->name);
}

/* C's extra state is a record of the Fortran callbacks and of their own extra state. */
static const char *convert_state(struct body *body, const struct parameter *p) {
  const char *procedures = "";
  FOR_ARGUMENTS(other, body->f) {
    if (role_of(other) == ROLE_CALLBACK) procedures = joined(procedures, ", ", other->name);
  }
  if (!*procedures) fail_at_line(p->line, "in Fortran, an extra state needs a callback");
  ADD(body, before, "struct callbacks *callbacks = new_callbacks(%s, (struct callbacks){",
      call_record(body));
  ADD(body, before, "    .procedures = {%s}, .state = *%s, .state_address = %s});", procedures,
      p->name, p->name);
  const struct parameter *keyval = first_in_role(body->f, ROLE_KEYVAL);
  ADD(body, after, "if (code != MPI_SUCCESS) free(callbacks);");
  if (keyval) ADD(body, after, "else adopt_keyval(*%s, callbacks);", keyval->name);
  return "callbacks";
}

static const char *convert_attribute(struct body *body, const struct parameter *p) {
  const struct parameter *keyval = first_in_role(body->f, ROLE_KEYVAL);
  if (!keyval || (p->direction != IN && !p->if_flag))
    fail_at_line(p->line,
                 "in Fortran, an attribute needs a keyval, and as an output the option if=");
  const char *name = p->name;
  const bool narrow = is_narrow(body->f, p);
  if (p->direction == IN) {
    ADD(body, before, "void *c_%s = box_attribute(%s, *%s, *%s, %s);", name, call_record(body),
        keyval->name, name, narrow ? "true" : "false");
    ADD(body, after, "if (code != MPI_SUCCESS) release_attribute(*%s, c_%s);", keyval->name, name);
    return formatted("c_%s", name);
  }
  ADD(body, before, "void *c_%s = NULL;", name);
  ADD(body, after, "if (code == MPI_SUCCESS && c_%s) *%s = %sattribute_value(*%s, c_%s);",
      p->if_flag, name, narrow ? "(MPI_Fint)" : "", keyval->name, name);
  return formatted("&c_%s", name);
}

static const char *unchanged(const struct parameter *p) {
  const bool by_value = p->direction == IN && !p->length && !p->byref && !p->kind->pointer;
  return by_value ? formatted("*%s", p->name) : p->name;
}

static const char *convert_narrow_address(struct body *body, const struct parameter *p) {
  if (p->direction == IN && !p->length) return formatted("*%s", p->name);
  if (p->direction == IN) {
    ADD(body, before, "MPI_Aint *c_%s = widened(%s, %s, %s);", p->name, call_record(body), p->name,
        length_value(body, p, p->length));
    return formatted("c_%s", p->name);
  }
  if (p->direction == INOUT || p->length)
    fail_at_line(p->line, "Fortran cannot narrow such an address");
  ADD(body, before, "MPI_Aint c_%s = 0;", p->name);
  ADD(body, after, "*%s = (MPI_Fint)c_%s;", p->name, p->name);
  return formatted("&c_%s", p->name);
}

static const char *convert_logical(struct body *body, const struct parameter *p) {
  if (p->direction == IN) return unchanged(p);
  if (p->length) {
    ADD(body, after, "if (code == MPI_SUCCESS) make_logicals(%s, %s);", p->name,
        length_value(body, p, p->length));
    return p->name;
  }
  ADD(body, before, "int c_%s = %s;", p->name,
      p->direction == OUT ? "0" : formatted("*%s", p->name));
  ADD(body, after, "*%s = c_%s != 0;", p->name, p->name);
  return formatted("&c_%s", p->name);
}

/* These outputs are valid also if a request has failed. */
static const char *convert_index(struct body *body, const struct parameter *p) {
  const struct parameter *length = find_parameter(body->f, p->length);
  if (p->direction != OUT || (p->length && !(length && length->direction == OUT)))
    fail_at_line(p->line,
                 "in Fortran, an index must be an output, and so must the length of its array");
  ADD(body, before, "*%s = MPI_UNDEFINED;", length ? length->name : p->name);
  if (length)
    ADD(body, after, "for (int i = 0; i < *%s; i++) %s[i]++;", length->name, p->name);
  else
    ADD(body, after, "if (*%s >= 0) ++*%s;", p->name, p->name);
  return p->name;
}

static const char *convert_detached_buffer(struct body *body, const struct parameter *p) {
  ADD(body, before, "void *c_%s = NULL;", p->name);
  if (body->procedure.binding == F08)
    ADD(body, after, "*(void **)%s = detached_buffer(c_%s);", p->name, p->name);
  else /* The argument is the buffer itself, not a place for its address. */
    ADD(body, after, "(void)%s;", p->name);
  return formatted("&c_%s", p->name);
}

static const char *convert_argument(struct body *body, const struct parameter *p) {
  const char *name = p->name;
  switch (role_of(p)) {
  case ROLE_NUMBER: return is_narrow(body->f, p) ? convert_narrow_address(body, p) : unchanged(p);
  case ROLE_INDEX: return convert_index(body, p);
  case ROLE_ERROR: return p->length ? formatted("errcodes_to_c(%s)", name) : unchanged(p);
  case ROLE_KEYVAL:
    if (p->direction == INOUT) ADD(body, before, "retire_keyval(*%s);", name);
    return unchanged(p);
  case ROLE_WEIGHTS: return formatted("weights_to_c(%s)", name);
  case ROLE_RANGES: return formatted("(int(*)[3])%s", name);
  case ROLE_LOGICAL: return convert_logical(body, p);
  case ROLE_HANDLE: return convert_handle(body, p);
  case ROLE_CALLBACK: return convert_callback(body, p);
  case ROLE_STATE: return convert_state(body, p);
  case ROLE_ATTRIBUTE: return convert_attribute(body, p);
  case ROLE_BUFFER:
  case ROLE_MEMORY:
  case ROLE_ATTACHED_BUFFER: return convert_choice(body, p);
  case ROLE_DETACHED_BUFFER: return convert_detached_buffer(body, p);
  case ROLE_STRING:
  case ROLE_STRINGS:
  case ROLE_ARGUMENTS:
  case ROLE_ARGUMENT_LISTS: return convert_characters(body, p);
  case ROLE_STATUS: return formatted("%s_to_c(%s)", p->length ? "statuses" : "status", name);
  case ROLE_ANY_LOGICAL:
  case ROLE_BASE_POINTER:
  case ROLE_INTEGER_STATUS:
  case ROLE_TYPED_STATUS: break;
  }
  return name;
}

void convert_arguments(struct body *body) {
  FOR_PARAMETERS(p, body->f) {
    if (is_kind(p, "varargs")) continue;
    const char *argument = p->c_only ? "0" : convert_argument(body, p);
    const char **place = &body->arguments[p - body->f->parameters];
    if (!*place) *place = argument; /* else another argument's conversion has replaced it */
  }
}
