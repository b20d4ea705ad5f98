#include "facts.h"

#include "../model/entries.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_FACTS = 1024 };

static struct fact facts[MAX_FACTS + 1];
static size_t fact_count;
static const struct model *standard;

const struct fact *interface_facts(void) { return facts; }

const struct fact *find_fact(enum fact_sort sort, const char *name) {
  FOR_FACTS(fact, sort) {
    if (same_string(fact->name, name)) return fact;
  }
  return NULL;
}

const char *value_in_fortran(const struct fact *constant) {
  const struct fact *own = find_fact(IN_FORTRAN, constant->name);
  return (own ? own : constant)->value;
}

const char *setting(const char *name) {
  const struct fact *fact = find_fact(SETTING, name);
  if (!fact) fail_at_line(0, "it needs `setting %s`", name);
  return fact->value;
}

bool is_set(const char *name, const char *value) { return same_string(setting(name), value); }

static const struct group *group_of(const struct line *line, const char *name) {
  FOR_GROUPS(group, standard) {
    FOR_MEMBERS(c, group) {
      if (same_string(c->name, name)) return group;
    }
  }
  fail_at_line(line->number, "`%s` is no keyword, and no constant of mpi-abi.txt", name);
}

static void expect_number(const struct line *line, const char *word) {
  char *end = NULL;
  strtol(word, &end, 0);
  if (*end) fail_at_line(line->number, "`%s` is no number", word);
}

static struct fact read_value(const struct line *line) {
  const struct group *group = group_of(line, line->words[0]);
  if (group->sort == HANDLES && find_fact(OBJECTS, group->kind->name))
    expect_words(line, 3, 3, "NAME VALUE SYMBOL");
  else
    expect_words(line, 2, 2, "NAME VALUE");
  expect_number(line, line->words[1]);
  return (struct fact){VALUE, line->words[0], line->words[1], line->words[2]};
}

static struct fact read_fact(const struct line *line) {
  static const struct {
    const char *keyword, *form;
    size_t words;
  } sorts[] = {[OBJECTS] = {"objects", "objects KIND SIZE", 3},
               [POINTER] = {"pointer", "pointer KIND", 2},
               [SPARE] = {"spare", "spare SYMBOL KIND", 3},
               [ALIAS] = {"alias", "alias NAME FUNCTION", 3},
               [UNSUPPORTED] = {"unsupported", "unsupported NAME", 2},
               [UNRELEASED] = {"unreleased", "unreleased NAME", 2},
               [VARIABLE] = {"variable", "variable NAME", 2},
               [IN_FORTRAN] = {"in_fortran", "in_fortran NAME VALUE", 3},
               [SETTING] = {"setting", "setting NAME VALUE", 3},
               [PROCEDURE] = {"procedure", "procedure NAMES FUNCTION", 3},
               [TYPES] = {"types", "types MODULE", 2},
               [EQUAL] = {"equal", "equal NAMES", 2},
               [UNEQUAL] = {"unequal", "unequal NAMES", 2},
               [VARIABLES] = {"variables", "variables NAME", 2},
               [SIZEOF] = {"sizeof", "sizeof NAMES BYTES", 3},
               [IDLE] = {"idle", "idle NAMES", 2}};
  for (enum fact_sort sort = OBJECTS; sort <= IDLE; sort++) {
    if (!same_string(sorts[sort].keyword, line->words[0])) continue;
    expect_words(line, sorts[sort].words, sorts[sort].words, sorts[sort].form);
    const struct fact fact = {sort, line->words[1], line->words[2], NULL};
    if (sort == OBJECTS || sort == POINTER) known_kind(line, fact.name);
    if (strchr(fact.name, '{') && !strchr(strrchr(fact.name, '{'), '}'))
      fail_at_line(line->number, "a brace is not closed");
    if (sort == IN_FORTRAN || sort == UNRELEASED || sort == VARIABLE) group_of(line, fact.name);
    if (sort == OBJECTS || sort == IN_FORTRAN || sort == SIZEOF) expect_number(line, fact.value);
    if (sort == SPARE && !find_fact(OBJECTS, fact.value))
      fail_at_line(line->number, "`objects %s` must come first", fact.value);
    if ((sort == ALIAS || sort == PROCEDURE) && !find_function(standard, fact.value))
      fail_at_line(line->number, "`%s` is no function of mpi-abi.txt", fact.value);
    return fact;
  }
  return read_value(line);
}

static void add_fact(const struct line *line) {
  const struct fact fact = read_fact(line);
  if (find_fact(fact.sort, fact.name)) fail_at_line(line->number, "a second `%s`", fact.name);
  if (fact_count == MAX_FACTS) fail_at_line(line->number, "more than %d lines", MAX_FACTS);
  facts[fact_count++] = fact;
}

void read_interface(const struct model *model, const char *path) {
  standard = model;
  read_lines(path, add_fact);
}
