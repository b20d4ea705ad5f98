/* Converts strings and their arrays. */
#include "body.h"

static const char *convert_output(struct body *body, const struct parameter *p) {
  if (role_of(p) != ROLE_STRING || p->direction != OUT || !p->length)
    fail_at_line(p->line,
                 "in Fortran, a string that is written must be a single output with a length");
  const char *name = p->name, *limit = length_value(body, p, p->length);
  const char *found =
      formatted("code == MPI_SUCCESS%s", p->if_flag ? formatted(" && c_%s", p->if_flag) : "");
  const char *copy = formatted("string_from_c(%s, %s_length, c_%s);", name, name, name);
  ADD(body, before, "char *c_%s = string_space(%s, %s);", name, call_record(body), limit);
  const struct parameter *size = find_parameter(body->f, p->length);
  if (size && size->direction == INOUT) { /* In C, this size counts the null character. */
    ADD(body, before, "int c_%s = size_with_null(%s);", size->name, limit);
    body->arguments[size - body->f->parameters] = formatted("&c_%s", size->name);
    ADD(body, after, "if (%s && %s) %s", found, limit, copy);
    ADD(body, after, "if (%s) %s = c_%s - 1;", found, limit, size->name);
  } else {
    ADD(body, after, "if (%s) %s", found, copy);
  }
  return formatted("c_%s", name);
}

const char *convert_characters(struct body *body, const struct parameter *p) {
  if (p->direction != IN) return convert_output(body, p);
  const char *name = p->name, *type = "char *", *helper = p->leading_blanks ? "string" : "word";
  const char *arguments = formatted("%s, %s, %s_length", call_record(body), name, name);
  const enum role role = role_of(p);
  if (role == ROLE_ARGUMENTS) type = "char **", helper = "argv";
  if (role == ROLE_STRINGS) type = "char **", helper = "commands";
  if (role == ROLE_ARGUMENT_LISTS) type = "char ***", helper = "argvs";
  if (role == ROLE_STRINGS || role == ROLE_ARGUMENT_LISTS)
    arguments = joined(arguments, ", ", length_value(body, p, p->length));
  const char *value = formatted("%s_to_c(%s)", helper, arguments),
             *condition = significance(body, p);
  ADD(body, before, "%sc_%s = %s;", type, name,
      *condition ? formatted("%s ? %s : NULL", condition, value) : value);
  return formatted("c_%s", name);
}
