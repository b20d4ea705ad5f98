#include "check.h"

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

/* The size of the wrapper's table of predefined handles. */
enum { HANDLE_LIMIT = 1024 };

const char *checked_path;

void fail_at_line(int line, const char *format, ...) {
  fprintf(stderr, "%s:%s ", checked_path, line ? formatted("%d:", line) : "");
  va_list arguments;
  va_start(arguments, format);
  vfprintf(stderr, format, arguments);
  va_end(arguments);
  fputc('\n', stderr);
  exit(EXIT_FAILURE);
}

void check_constant(const struct model *model, const struct group *group,
                    const struct constant *constant, int line) {
  const long value = constant->value;
  if (group->member_count == MAX_MEMBERS) fail_at_line(line, "more than %d members", MAX_MEMBERS);
  if (value < INT_MIN || value > INT_MAX) fail_at_line(line, "the value does not fit an int");
  if (group->sort == HANDLES && (value < 1 || value >= HANDLE_LIMIT))
    fail_at_line(line, "a handle's value is from 1 to %d", HANDLE_LIMIT - 1);
  if (group->sort == MASK && (value < 1 || (value & (value - 1))))
    fail_at_line(line, "a member of a mask is a single bit");
  FOR_GROUPS(other, model) {
    /* Handles of one type may be aliases. */
    const bool values_differ = other == group ? group->sort >= ERRORS && group->sort <= MASK
                                              : other->sort == HANDLES && group->sort == HANDLES;
    FOR_MEMBERS(c, other) {
      if (same_string(c->name, constant->name)) fail_at_line(line, "%s is declared twice", c->name);
      if (values_differ && c->value == value) fail_at_line(line, "%s has that value too", c->name);
    }
  }
}

static void check_reference(const struct function *f, const struct parameter *p, const char *name,
                            const char *kind, const char *other_kind) {
  if (!name) return;
  const struct parameter *target = find_parameter(f, name);
  if (!target) fail_at_line(p->line, "%s has no parameter `%s`", f->name, name);
  if (kind && !is_kind(target, kind) && !is_kind(target, other_kind))
    fail_at_line(p->line, "`%s` must be of the kind %s", name, kind);
}

static void check_length(const struct function *f, const struct parameter *p) {
  const char *length = p->length;
  if (!length || same_string(length, "*") || starts_with(length, "MPI_MAX_")) return;
  if (same_string(length, "@group") || same_string(length, "@peers") ||
      same_string(length, "@sources") || same_string(length, "@destinations"))
    check_reference(f, p, "comm", "comm", NULL);
  else
    check_reference(f, p, length, NULL, NULL);
}

void check_parameters(const struct function *f) {
  FOR_PARAMETERS(p, f) {
    check_length(f, p);
    check_reference(f, p, p->of, "datatype", NULL);
    check_reference(f, p, p->if_flag, "logical", NULL);
    check_reference(f, p, p->unless, "buffer", "op");
    if (p->root || p->leaf || p->member) check_reference(f, p, "root", "rank", NULL);
    if (!is_array(p) || p->kind->form == FORM_PLAIN || f->manual || !needs_vendor(f)) continue;
    if (same_string(p->length, "*"))
      fail_at_line(p->line, "`%s` is converted, so it needs a length, or %s the option manual",
                   p->name, f->name);
    const bool generated = p->kind->form == FORM_VALUE
                               ? p->direction != INOUT
                               : p->direction == IN && is_kind(p, "datatype");
    if (!generated)
      fail_at_line(p->line,
                   "no conversion is generated for such an array; give %s the option manual",
                   f->name);
  }
}

void check_functions(const struct model *model) {
  if (model->function_count == 0) fail_at_line(0, "it declares no function");
  const struct function *previous = NULL;
  FOR_FUNCTIONS(f, model) {
    if (previous && same_string(previous->name, f->name))
      fail_at_line(f->line > previous->line ? f->line : previous->line, "%s is declared twice",
                   f->name);
    previous = f;
    if (!f->same_as) continue;
    const struct function *original = find_function(model, f->same_as);
    if (!original || original->same_as)
      fail_at_line(f->line, "same_as needs a function that is no alias, and %s is none",
                   f->same_as);
    if (original->parameter_count != f->parameter_count)
      fail_at_line(f->line, "%s has other parameters", f->same_as);
  }
}
