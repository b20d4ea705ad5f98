/* Reads functions and callback types, and their parameters. */
#include "check.h"
#include "entries.h"

#include <string.h>

static struct function *new_function(struct model *model, int line, bool is_callback) {
  if (is_callback ? model->callback_count == MAX_GROUPS
                  : model->function_count == MAX_FUNCTIONS - 1)
    fail_at_line(line, "too many entries; raise the limit in model.h");
  if (is_callback) return &model->callbacks[model->callback_count++];
  return model->functions[model->function_count++] = allocate_zeroed(sizeof(struct function));
}

struct function *read_function(struct model *model, const struct line *line, bool is_callback) {
  expect_words(line, 2, MAX_WORDS, formatted("%s NAME OPTION...", line->words[0]));
  struct function *f = new_function(model, line->number, is_callback);
  f->name = mpi_name(line, line->words[1]);
  f->stem = without_prefix(f->name);
  f->is_callback = is_callback;
  f->line = line->number;
  const char *returns = NULL;
  const struct option options[] = {{"large", &f->large, NULL},
                                   {"large_form_of", NULL, &f->large_form_of},
                                   {"returns", NULL, &returns},
                                   {"collective", &f->collective, NULL},
                                   {"rooted", NULL, &f->rooted},
                                   {"mpix", &f->mpix, NULL},
                                   {"completes", &f->completes, NULL},
                                   {"handler", &f->handler, NULL},
                                   {"persistent", &f->persistent, NULL},
                                   {"partitioned", &f->partitioned, NULL},
                                   {"starts", &f->starts, NULL},
                                   {"split_begin", &f->split_begin, NULL},

                                   {"file_errors", &f->file_errors, NULL},
                                   {"refuses_world", &f->refuses_world, NULL},
                                   {"revised", &f->revised, NULL},
                                   {"tool", &f->tool, NULL},
                                   {"manual", &f->manual, NULL},
                                   {"local", &f->local, NULL},
                                   {"starts_as", NULL, &f->starts_as},
                                   {"same_as", NULL, &f->same_as},
                                   {"c_only", &f->c_only, NULL},
                                   {"no_f08", &f->no_f08, NULL},
                                   {"no_ierror", &f->no_ierror, NULL},
                                   {"removed", &f->removed, NULL},
                                   {NULL, NULL, NULL}};
  read_options(line, 2, options);
  if (returns) f->returns = known_kind(line, returns);
  if (is_callback)
    new_kind(line, (struct kind){.name = f->name,
                                 .form = FORM_CALLBACK,
                                 .type = f->name,
                                 .large_type = f->large ? formatted("%s_c", f->name) : NULL,
                                 .pointer = true});
  return f;
}

static enum direction read_direction(const struct line *line, const char *word) {
  static const char *const directions[] = {[IN] = "in", [OUT] = "out", [INOUT] = "inout"};
  for (enum direction direction = IN; direction <= INOUT; direction++)
    if (same_string(directions[direction], word)) return direction;
  fail_at_line(line->number, "`%s` is no direction; use in, out or inout", word);
}

static enum length_source source_of(const struct model *model, const char *length) {
  if (same_string(length, "*")) return LENGTH_UNSTATED;
  if (*length == '@') return LENGTH_COMMUNICATOR;
  FOR_GROUPS(group, model) {
    FOR_MEMBERS(c, group) {
      if (c->string_limit && same_string(c->name, length)) return LENGTH_STRING_LIMIT;
    }
  }
  return LENGTH_PARAMETER;
}

static void read_parameter_options(struct parameter *p, const struct line *line) {
  const struct option options[] = {{"async", &p->async, NULL},
                                   {"kept", &p->kept, NULL},
                                   {"byref", &p->byref, NULL},
                                   {"of", NULL, &p->of},
                                   {"if", NULL, &p->if_flag},
                                   {"reports", NULL, &p->reports},
                                   {"root", &p->root, NULL},
                                   {"leaf", &p->leaf, NULL},
                                   {"member", &p->member, NULL},
                                   {"unless", NULL, &p->unless},
                                   {"raw", &p->raw, NULL},
                                   {"false_unbound", &p->false_unbound, NULL},
                                   {"c_only", &p->c_only, NULL},
                                   {"fortran", NULL, &p->fortran_name},
                                   {"leading_blanks", &p->leading_blanks, NULL},
                                   {"adapter", NULL, &p->adapter},
                                   {"count", NULL, &p->contents.count},
                                   {"type", NULL, &p->contents.type},
                                   {"times", NULL, &p->contents.times},
                                   {"at", NULL, &p->contents.at},
                                   {"at_most", &p->contents.at_most, NULL},
                                   {"copied", &p->contents.copied, NULL},
                                   {"share_of", NULL, &p->contents.share_of},
                                   {"packs", NULL, &p->contents.packs},
                                   {NULL, NULL, NULL}};
  read_options(line, 3, options);
}

void read_parameter(const struct model *model, struct function *f, const struct line *line) {
  expect_words(line, 3, MAX_WORDS, "NAME in|out|inout KIND OPTION...");
  if (f->parameter_count == MAX_PARAMETERS)
    fail_at_line(line->number, "more than %d parameters", MAX_PARAMETERS);
  if (find_parameter(f, line->words[0]))
    fail_at_line(line->number, "a second parameter `%s`", line->words[0]);
  struct parameter *p = &f->parameters[f->parameter_count++];
  p->name = p->fortran_name = c_name(line, line->words[0]);
  p->line = line->number;
  p->direction = read_direction(line, line->words[1]);
  char *bracket = strchr(line->words[2], '[');
  if (bracket) {
    char *last = bracket + strlen(bracket) - 1;
    if (*last != ']' || last == bracket + 1) fail_at_line(line->number, "expected `KIND[LENGTH]`");
    *bracket = *last = '\0';
    p->length = bracket + 1;
    p->length_source = source_of(model, p->length);
  }
  p->kind = known_kind(line, line->words[2]);
  p->type = p->kind->type;
  read_parameter_options(p, line);
}

void finish_function(struct model *model, const struct function *f) {
  check_parameters(f);
  if (!f->large) return;
  struct function *large = new_function(model, f->line, f->is_callback);
  *large = *f;
  large->name = formatted("%s_c", f->name);
  large->stem = without_prefix(large->name);
  large->small = f;
  large->large_form_of = f->name;
  large->large = false;
  for (struct parameter *p = large->parameters; p < large->parameters + large->parameter_count; p++)
    if (p->kind->large_type) p->type = p->kind->large_type;
}
