#include "translate.h"

#include "placement.h"
#include "trampoline/support/text.h"
#include "words.h"

#include <stdlib.h>
#include <string.h>

enum dialect dialect_of(const char *started_by) {
  if (!started_by) return DIALECT_UNKNOWN;
  if (text_starts_with(started_by, "hydra")) return DIALECT_HYDRA;
  if (text_starts_with(started_by, "intel-hydra")) return DIALECT_INTEL;
  if (text_starts_with(started_by, "orte") || text_starts_with(started_by, "prrte"))
    return DIALECT_OPEN_MPI;
  return DIALECT_UNKNOWN;
}

static int name_length(const char *assignment) { return (int)strcspn(assignment, "="); }

/* Open MPI's -x. A bare NAME needs no option, since Hydra passes the whole environment on. */
static void add_for_hydra(const struct argument *option, struct words *output) {
  const char *equals = strchr(option->value, '=');
  if (!equals) return;
  words_add(output, "-env");
  words_add(output, "%.*s", name_length(option->value), option->value);
  words_add(output, "%s", equals + 1);
}

/* Hydra's -env and -envlist, and their global forms. */
static void add_for_open_mpi(const struct argument *option, struct words *output) {
  if (option->meaning == MEANS_SET_VARIABLE) {
    words_add(output, "-x");
    if (option->second_value)
      words_add(output, "%s=%s", option->value, option->second_value);
    else
      words_add(output, "%s", option->value);
    return;
  }
  char *list = text_copy(option->value);
  for (char *rest = list, *name = NULL; (name = strsep(&rest, ","));) {
    if (!getenv(name)) continue;
    words_add(output, "-x");
    words_add(output, "%s", name);
  }
  free(list);
}

static bool is_about_variables(const struct argument *option) {
  return option->meaning == MEANS_SET_VARIABLE || option->meaning == MEANS_VARIABLE_LIST;
}

/* Whether the program whose options start here has a value of its own for the variable. */
static bool is_overridden(const struct argument *global, const struct argument *at,
                          const struct argument *end) {
  int length = name_length(global->value);
  for (; at < end && at->meaning != MEANS_NEXT_PROGRAM; at++)
    if ((at->meaning == MEANS_SET_VARIABLE || at->meaning == MEANS_EXPORT) &&
        !at->for_all_programs && name_length(at->value) == length &&
        strncmp(at->value, global->value, (size_t)length) == 0)
      return true;
  return false;
}

/* Open MPI has no -genv, so each program gets its own -x. */
static void add_global_variables(const struct command_line *line, const struct argument *program,
                                 struct words *output) {
  const struct argument *end = line->arguments + line->count;
  for (const struct argument *at = line->arguments; at < end; at++)
    if (is_about_variables(at) && at->for_all_programs && !is_overridden(at, program, end))
      add_for_open_mpi(at, output);
}

static void add_forwarded(const char *name, enum dialect dialect, struct words *output) {
  const char *value = getenv(name);
  if (!value) return;
  words_add(output, dialect == DIALECT_OPEN_MPI ? "-x" : "-genv");
  words_add(output, "%s", name);
  if (dialect != DIALECT_OPEN_MPI) words_add(output, "%s", value);
}

/* Any other foreign option is dealt with elsewhere, or asks for what the launcher does anyway. */
static void add_argument(const struct argument *argument, enum dialect dialect,
                         struct words *output) {
  if (argument->dialects & dialect)
    for (size_t i = 0; i < argument->word_count; i++) words_add(output, "%s", argument->words[i]);
  else if (argument->meaning == MEANS_EXPORT)
    add_for_hydra(argument, output);
  else if (is_about_variables(argument) && !argument->for_all_programs)
    add_for_open_mpi(argument, output);
}

char **translate_arguments(char **argv, enum dialect dialect, const char *forwarded) {
  if (dialect == DIALECT_UNKNOWN) return argv;
  struct command_line line = command_line_parse(argv + 1);
  struct words output = {0};
  words_add(&output, "%s", argv[0]);
  translate_placement(&line, dialect, &output);
  for (size_t i = 0; i < line.count; i++) {
    bool starts_program = i == 0 || line.arguments[i - 1].meaning == MEANS_NEXT_PROGRAM;
    if (starts_program && dialect == DIALECT_OPEN_MPI)
      add_global_variables(&line, &line.arguments[i], &output);
    if (forwarded && (dialect == DIALECT_OPEN_MPI ? starts_program : i == 0))
      add_forwarded(forwarded, dialect, &output);
    add_argument(&line.arguments[i], dialect, &output);
  }
  free(line.arguments);
  return output.items;
}
