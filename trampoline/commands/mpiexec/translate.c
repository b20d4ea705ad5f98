#include "translate.h"

#include "cover.h"
#include "job_variables.h"
#include "placement.h"
#include "program_file.h"
#include "trampoline/support/text.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>

enum dialect dialect_of(const char *started_by) {
  if (!started_by) return DIALECT_UNKNOWN;
  if (text_starts_with(started_by, "hydra")) return DIALECT_HYDRA;
  if (text_starts_with(started_by, "intel-hydra")) return DIALECT_INTEL;
  if (text_starts_with(started_by, "orte")) return DIALECT_ORTE;
  return text_starts_with(started_by, "prrte") ? DIALECT_PRRTE : DIALECT_UNKNOWN;
}

static void add_foreign(const struct argument *option, enum dialect dialect, struct words *output) {
  if (option->meaning == MEANS_LABELS)
    words_add(output, dialect & ANY_HYDRA ? "-l" : "--tag-output");
  if (option->meaning == MEANS_RANKS || option->meaning == MEANS_WORKING_FOLDER) {
    words_add(output, option->meaning == MEANS_RANKS ? "-n" : "-wdir");
    words_add(output, "%s", option->value);
  }
  if (option->meaning == MEANS_TUNING) {
    char *text = words_joined(&(struct words){option->words, option->word_count}, " ");
    warnx("%s is for another MPI, and is passed over", text);
    free(text);
  }
  if (option->meaning == MEANS_OWN_RESULT)
    errx(EXIT_FAILURE,
         "this launcher has nothing like %s. Leave it out, or choose an MPI of the "
         "family that has it",
         option->words[0]);
}

static void add_argument(const struct argument *argument, enum dialect dialect, const char *agent,
                         struct words *output) {
  if (argument->word_count == 0 || is_about_variables(argument)) return;
  if (!(argument->dialects & dialect)) {
    add_foreign(argument, dialect, output);
    return;
  }
  size_t next = 0;
  if (argument->meaning == MEANS_PROGRAM && agent) {
    next = strcmp(argument->words[0], "--") == 0;
    words_add(output, "%s", agent);
    words_add(output, "cover");
  }
  for (; next < argument->word_count; next++) words_add(output, "%s", argument->words[next]);
}

char **translate_arguments(char **argv, enum dialect dialect) {
  struct command_line line = command_line_parse(dialect ? with_program_file(argv + 1) : argv + 1);
  const struct cover cover = arrange_cover(&line, dialect);
  forward_environment(&line, dialect, cover.is_wanted);
  struct words output = {0};
  words_add(&output, "%s", argv[0]);
  if (dialect) translate_placement(&line, dialect, &output);
  for (size_t i = 0; dialect && i < line.count; i++) {
    if (i == 0 || line.arguments[i - 1].meaning == MEANS_NEXT_PROGRAM)
      add_variables(&line, &line.arguments[i], dialect, cover.variables, &output);
    add_argument(&line.arguments[i], dialect, cover.agent, &output);
  }
  free(cover.agent);
  free(line.arguments);
  return dialect ? output.items : argv;
}
