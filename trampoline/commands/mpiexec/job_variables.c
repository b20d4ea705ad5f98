#include "job_variables.h"

#include "../shared/parcel.h"
#include "trampoline/support/text.h"
#include "trampoline/support/variables.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Open MPI refuses -x beside it. */
#define ENV_LIST "OMPI_MCA_mca_base_env_list"

/* NAME or NAME=VALUE, from ENV_LIST. */
static struct words listed;

bool is_about_variables(const struct argument *option) {
  return option->meaning == MEANS_SET_VARIABLE || option->meaning == MEANS_EXPORT ||
         option->meaning == MEANS_VARIABLE_LIST || option->meaning == MEANS_NO_VARIABLES;
}

static bool have_same_name(const char *first, const char *second) {
  const size_t length = strcspn(first, "=");
  return length == strcspn(second, "=") && strncmp(first, second, length) == 0;
}

/* The last value wins. */
static void assign(struct words *assignments, const char *assignment) {
  if (!strchr(assignment, '=') && !getenv(assignment)) return;
  for (size_t i = 0; i < assignments->count; i++)
    if (have_same_name(assignments->items[i], assignment)) assignments->items[i][0] = '\0';
  words_add(assignments, "%s", assignment);
}

static void assign_option(struct words *assignments, const struct argument *option) {
  if (option->meaning != MEANS_SET_VARIABLE && option->meaning != MEANS_EXPORT) return;
  char *assignment = option->second_value
                         ? text_format("%s=%s", option->value, option->second_value)
                         : text_copy(option->value);
  assign(assignments, assignment);
  free(assignment);
}

static void split(const char *list, const char *separators, struct words *items) {
  char *copy = text_copy(list);
  for (char *rest = copy, *item = NULL; (item = strsep(&rest, separators));)
    if (*item) words_add(items, "%s", item);
  free(copy);
}

static bool is_given(const char *name, void *line) {
  for (size_t i = 0; i < listed.count; i++)
    if (have_same_name(listed.items[i], name)) return true;
  FOR_ARGUMENTS(at, (const struct command_line *)line) {
    const bool sets = at->meaning == MEANS_SET_VARIABLE || at->meaning == MEANS_EXPORT;
    if (sets && have_same_name(at->value, name)) return true;
  }
  return false;
}

static void add_settings(struct words *names) {
  for (char **variable = environ; *variable; variable++)
    if (text_starts_with(*variable, "MPITRAMPOLINE_"))
      words_add(names, "%.*s", (int)strcspn(*variable, "="), *variable);
}

/* The copies that variable_value reads, for ranks that nothing unpacks for. */
static void copy_settings(void) {
  struct words names = {0};
  add_settings(&names);
  for (size_t i = 0; i < names.count; i++) {
    if (!is_setting(names.items[i])) continue;
    const char *value = getenv(names.items[i]);
    char *for_ranks = text_format(PREFIX_FOR_RANKS "%s", names.items[i]);
    char *for_daemons = text_format(PREFIX_FOR_DAEMONS "%s", names.items[i]);
    set_variable(for_ranks, value);
    set_variable(for_daemons, value && !strpbrk(value, "\"$`\\!\n") ? value : NULL);
    free(for_daemons);
    free(for_ranks);
  }
}

void forward_environment(struct command_line *line, enum dialect dialect, bool is_covered) {
  if (dialect & ANY_HYDRA) return;
  copy_settings();
  if (dialect == DIALECT_UNKNOWN) return;
  const char *separator = getenv(ENV_LIST "_delimiter");
  separator = separator ? separator : ";";
  if (getenv(ENV_LIST)) split(getenv(ENV_LIST), separator, &listed);
  set_variable(ENV_LIST, NULL);
  FOR_ARGUMENTS(at, line) {
    if (at->meaning != MEANS_TUNING || !at->second_value ||
        strcmp(at->value, "mca_base_env_list") != 0)
      continue;
    split(at->second_value, separator, &listed);
    at->word_count = 0;
  }
  if (is_covered) pack_environment(is_given, line);
}

static void add_assignment(const char *assignment, enum dialect dialect, struct words *output) {
  const char *equals = strchr(assignment, '=');
  if (dialect & ANY_OPEN_MPI) {
    words_add(output, "-x");
    words_add(output, "%s", assignment);
  } else if (equals) { /* Hydra passes the others on by itself */
    words_add(output, "-env");
    words_add(output, "%.*s", (int)(equals - assignment), assignment);
    words_add(output, "%s", equals + 1);
  }
}

/* Hydra is to pass on only some variables. Ours are among them all the same. */
static void add_choice(const struct argument *option, enum dialect dialect,
                       const char *const also[], struct words *assignments, struct words *output) {
  struct words names = {0};
  if (option->value) split(option->value, ",", &names);
  if (dialect & ANY_OPEN_MPI) {
    if (!option->value)
      errx(EXIT_FAILURE,
           "this launcher has nothing like %s. Leave it out, or put `env -i` before "
           "the program",
           option->words[0]);
    for (size_t i = 0; i < names.count; i++) assign(assignments, names.items[i]);
    return;
  }
  add_settings(&names);
  for (; *also; also++) words_add(&names, "%s", *also);
  char *list = words_joined(&names, ",");
  words_add(output, option->for_all_programs ? "-genvlist" : "-envlist");
  words_add(output, "%s", list);
  free(list);
}

void add_variables(const struct command_line *line, const struct argument *first,
                   enum dialect dialect, const char *const also[], struct words *output) {
  const struct argument *end = first;
  while (end < line->arguments + line->count && end->meaning != MEANS_NEXT_PROGRAM) end++;
  struct words assignments = {0};
  for (const char *const *name = also; *name; name++) assign(&assignments, *name);
  FOR_ARGUMENTS(at, line) {
    const bool is_own = at >= first && at < end;
    const bool chooses = at->meaning == MEANS_VARIABLE_LIST || at->meaning == MEANS_NO_VARIABLES;
    const bool counts =
        !at->for_all_programs ? is_own : dialect & ANY_OPEN_MPI || first == line->arguments;
    if (chooses && counts) add_choice(at, dialect, also, &assignments, output);
    /* What is set for another program is not packed, and this one has the exported value. */
    if (!chooses && !is_own && is_about_variables(at)) {
      char *name = text_format("%.*s", (int)strcspn(at->value, "="), at->value);
      assign(&assignments, name);
      free(name);
    }
  }
  for (size_t i = 0; i < listed.count; i++) assign(&assignments, listed.items[i]);
  FOR_ARGUMENTS(at, line) {
    if (at->for_all_programs) assign_option(&assignments, at);
  }
  for (const struct argument *at = first; at < end; at++)
    if (!at->for_all_programs) assign_option(&assignments, at);
  for (size_t i = 0; i < assignments.count; i++)
    if (*assignments.items[i]) add_assignment(assignments.items[i], dialect, output);
}
