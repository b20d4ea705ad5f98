/* Reads the groups of constants, and their members. */
#include "check.h"
#include "entries.h"

#include <stdlib.h>

static const struct {
  const char *keyword, *arguments;
  size_t word_count;
  enum form form;
} sorts[] = {[HANDLES] = {"handles", " KIND TYPE", 3, FORM_HANDLE},
             [OPAQUE] = {"opaque", " KIND TYPE TAG", 4, FORM_OPAQUE},
             [CONSTANTS] = {"constants", "", 1, FORM_PLAIN},
             [ERRORS] = {"errors", "", 1, FORM_PLAIN},
             [ENUM] = {"enum", " KIND [TYPE]", 2, FORM_VALUE},
             [MASK] = {"mask", " KIND", 2, FORM_VALUE},
             [POINTERS] = {"pointers", "", 1, FORM_PLAIN}};

static enum group_sort sort_of(const struct line *line) {
  for (enum group_sort sort = HANDLES; sort <= POINTERS; sort++)
    if (same_string(sorts[sort].keyword, line->words[0])) return sort;
  fail_at_line(line->number, "unknown entry `%s`; a member of an entry is indented",
               line->words[0]);
}

struct group *read_group(struct model *model, const struct line *line) {
  if (same_string(line->words[0], "fortran_constants")) {
    expect_words(line, 1, 1, line->words[0]);
    model->fortran_constants.sort = CONSTANTS;
    return &model->fortran_constants;
  }
  const enum group_sort sort = sort_of(line);
  size_t word_count = sorts[sort].word_count;
  expect_words(line, word_count, MAX_WORDS,
               formatted("%s%s", sorts[sort].keyword, sorts[sort].arguments));
  if (sort == ENUM && line->count > word_count && starts_with(line->words[word_count], "MPI"))
    word_count++;
  if (model->group_count == MAX_GROUPS)
    fail_at_line(line->number, "more than %d groups", MAX_GROUPS);
  struct group *group = &model->groups[model->group_count++];
  group->sort = sort;
  group->line = line->number;
  if (sort == OPAQUE) group->tag = line->words[3];

  struct kind kind = {.name = line->words[1],
                      .form = sorts[sort].form,
                      .type = word_count > 2 ? line->words[2] : "int",
                      .enumerated = sort == ENUM};
  if (sort == HANDLES) kind.infix = without_prefix(mpi_name(line, kind.type));
  const struct option options[] = {{"c_only", &group->c_only, NULL},
                                   {sort == HANDLES ? "infix" : NULL, NULL, &kind.infix},
                                   {NULL, NULL, NULL}};
  read_options(line, word_count, options);
  if (word_count > 1) group->kind = new_kind(line, kind);
  return group;
}

void read_constant(const struct model *model, struct group *group, const struct line *line) {
  const bool typed = group->sort == POINTERS;
  expect_words(line, typed ? 3 : 2, MAX_WORDS, typed ? "NAME VALUE TYPE" : "NAME VALUE");
  char *end = NULL;
  struct constant c = {.name = mpi_name(line, line->words[0]),
                       .value = strtol(line->words[1], &end, 10),
                       .type = typed ? line->words[2] : NULL,
                       .kind = group->kind,
                       .c_only = group->c_only,
                       .late_bound = group->sort == HANDLES,
                       .line = line->number};
  if (*end) fail_at_line(line->number, "`%s` is no decimal number", line->words[1]);
  const char *kind = NULL, *unambiguous = NULL;
  const struct option options[] = {{"c_only", &c.c_only, NULL},
                                   {"late_bound", &c.late_bound, NULL},
                                   {"not_late_bound", &c.not_late_bound, NULL},
                                   {"string_limit", &c.string_limit, NULL},
                                   {"returned", &c.returned, NULL},
                                   {"callable", &c.callable, NULL},
                                   {"unambiguous", NULL, &unambiguous},
                                   {"kind", NULL, &kind},
                                   {"shape", NULL, &c.shape},
                                   {NULL, NULL, NULL}};
  read_options(line, typed ? 3 : 2, options);
  c.unambiguous = unambiguous ? strtol(unambiguous, &end, 10) : c.value;
  if (*end) fail_at_line(line->number, "`%s` is no decimal number", unambiguous);
  if (kind) c.kind = known_kind(line, kind);
  check_constant(model, group, &c);
  group->members[group->member_count++] = c;
}
