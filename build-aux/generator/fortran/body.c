#include "body.h"

const char *call_record(struct body *body) {
  body->has_call_record = true;
  return "&call";
}

const char *length_value(struct body *body, const struct parameter *p, const char *length) {
  if (!length || same_string(length, "*"))
    fail_at_line(p->line, "Fortran needs the length of `%s`", p->name);
  if (*length == '@')
    return formatted("count_%s(%s, c_%s)", length + 1, call_record(body),
                     communicator_of(body->f)->name);
  return find_parameter(body->f, length) ? formatted("*%s", length) : length;
}

const char *significance(struct body *body, const struct parameter *p) {
  const char *condition = "", *root = body->f->rooted;
  if (p->root)
    condition = formatted("is_root(%s, c_%s, *%s)", call_record(body),
                          communicator_of(body->f)->name, root);
  if (p->leaf) condition = formatted("*%s >= 0", root);
  if (p->member) condition = formatted("*%s != MPI_PROC_NULL", root);
  if (!p->unless) return condition;
  const bool is_op = is_kind(find_parameter(body->f, p->unless), "op");
  return joined(condition, " && ",
                formatted("c_%s != %s", p->unless, is_op ? "MPI_NO_OP" : "MPI_IN_PLACE"));
}
