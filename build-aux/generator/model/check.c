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
                    const struct constant *constant) {
  const int line = constant->line;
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

static void check_length(const struct function *f, const struct parameter *p, const char *length) {
  if (*length != '@')
    check_reference(f, p, length, NULL, NULL);
  else if (!same_string(length, "@group") && !same_string(length, "@peers") &&
           !same_string(length, "@sources") && !same_string(length, "@destinations"))
    fail_at_line(p->line, "unknown length `%s`", length);
  else if (!communicator_of(f))
    fail_at_line(p->line, "`%s` needs a communicator among the inputs of %s", length, f->name);
}

static void check_contents(const struct function *f, const struct parameter *p) {
  const struct contents *c = &p->contents;
  if (!c->count && !c->type && !c->times && !c->at && !c->share_of && !c->packs && !c->at_most)
    return;
  if (!is_kind(p, "buffer")) fail_at_line(p->line, "only a buffer has contents");
  if (!c->share_of && !(c->count && (c->type || c->packs)))
    fail_at_line(p->line, "a buffer's contents need count= with type= or packs=, or share_of=");
  if (c->packs && !c->at) fail_at_line(p->line, "packs= needs at=");
  check_reference(f, p, c->count, NULL, NULL);
  check_reference(f, p, c->at, NULL, NULL);
  check_reference(f, p, c->type, "datatype", NULL);
  check_reference(f, p, c->share_of, "buffer", NULL);
  check_reference(f, p, c->packs, "buffer", NULL);
  if (c->times) check_length(f, p, c->times);
  const char *other = c->share_of ? c->share_of : c->packs;
  if (other && !find_parameter(f, other)->contents.type)
    fail_at_line(p->line, "`%s` needs count= and type=", other);
}

static void check_converted_array(const struct function *f, const struct parameter *p) {
  if (p->length_source == LENGTH_UNSTATED)
    fail_at_line(p->line, "`%s` is converted, so it needs a length, or %s the option manual",
                 p->name, f->name);
  const bool generated = p->kind->form == FORM_VALUE ? p->direction != INOUT
                                                     : p->direction == IN && is_kind(p, "datatype");
  if (!generated)
    fail_at_line(p->line, "no conversion is generated for such an array; give %s the option manual",
                 f->name);
}

void check_parameters(const struct function *f) {
  const struct parameter *root = root_of(f);
  if (f->rooted && !(root && is_kind(root, "rank") && communicator_of(f)))
    fail_at_line(f->line, "rooted= needs a parameter of the kind rank, and a communicator");
  if ((f->persistent || f->partitioned) && !started_request(f))
    fail_at_line(f->line, "%s makes no request", f->name);
  if (f->split_begin && !first_of_kind(f, "file")) fail_at_line(f->line, "%s has no file", f->name);
  FOR_PARAMETERS(p, f) {
    if (is_kind(p, "void")) fail_at_line(p->line, "only a result can be void");
    if (p->length_source == LENGTH_PARAMETER || p->length_source == LENGTH_COMMUNICATOR)
      check_length(f, p, p->length);
    check_contents(f, p);
    check_reference(f, p, p->of, "datatype", NULL);
    check_reference(f, p, p->if_flag, "logical", NULL);
    check_reference(f, p, p->reports, "int", NULL);
    check_reference(f, p, p->unless, "buffer", "op");
    if ((p->root || p->leaf || p->member) && !root)
      fail_at_line(p->line, "this option needs rooted= on %s", f->name);
    if (is_array(p) && p->kind->form != FORM_PLAIN && !f->manual && needs_vendor(f))
      check_converted_array(f, p);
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
    if (f->large_form_of && !find_function(model, f->large_form_of))
      fail_at_line(f->line, "there is no function %s", f->large_form_of);
    if (!f->same_as) continue;
    const struct function *original = find_function(model, f->same_as);
    if (!original || original->same_as)
      fail_at_line(f->line, "same_as needs a function that is no alias, and %s is none",
                   f->same_as);
    if (original->parameter_count != f->parameter_count)
      fail_at_line(f->line, "%s has other parameters", f->same_as);
  }
}
