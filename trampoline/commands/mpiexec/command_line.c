#include "command_line.h"

#include "trampoline/support/memory.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { ANY_HYDRA = DIALECT_HYDRA | DIALECT_INTEL, ALL_DIALECTS = ANY_HYDRA | DIALECT_OPEN_MPI };

static const struct spelling {
  const char *names; /* without their one or two dashes */
  size_t value_count;
  enum meaning meaning;
  unsigned dialects;
  bool for_all_programs;
} spellings[] = {
    {"oversubscribe allow-run-as-root", 0, MEANS_PERMISSION, DIALECT_OPEN_MPI, false},
    {"n np", 1, MEANS_RANKS, ALL_DIALECTS, false},
    {"ppn", 1, MEANS_RANKS_PER_NODE, ANY_HYDRA, true},
    {"perhost grr", 1, MEANS_RANKS_PER_NODE, DIALECT_INTEL, true},
    {"N npernode", 1, MEANS_RANKS_PER_NODE, DIALECT_OPEN_MPI, true},
    {"map-by", 1, MEANS_MAPPING, ALL_DIALECTS, true},
    {"host", 1, MEANS_HOST_LIST, ALL_DIALECTS, true},
    {"hosts hostlist", 1, MEANS_HOST_LIST, ANY_HYDRA, true},
    {"H", 1, MEANS_HOST_LIST, DIALECT_OPEN_MPI, true},
    {"hostfile machinefile", 1, MEANS_HOST_FILE, ALL_DIALECTS, true},
    {"f", 1, MEANS_HOST_FILE, ANY_HYDRA, true},
    {"machine", 1, MEANS_HOST_FILE, DIALECT_INTEL, true},
    {"x", 1, MEANS_EXPORT, DIALECT_OPEN_MPI, false},
    {"env", 2, MEANS_SET_VARIABLE, ANY_HYDRA, false},
    {"genv", 2, MEANS_SET_VARIABLE, ANY_HYDRA, true},
    {"envlist", 1, MEANS_VARIABLE_LIST, ANY_HYDRA, false},
    {"genvlist", 1, MEANS_VARIABLE_LIST, ANY_HYDRA, true},
    /* The rest are here so that their values are not taken for the program. */
    {"mca gmca omca pmixmca prtemca", 2, MEANS_OTHER, ALL_DIALECTS, false},
    {"bind-to binding bootstrap bootstrap-exec bootstrap-exec-args c cpu-bind cpu-list cpu-set "
     "cpus-per-proc cpus-per-rank default-hostfile demux display errfile errfile-pattern gdb-args "
     "gpus-per-proc gtool gtoolfile gwdir iface launch-agent launcher launcher-exec localhost "
     "membind nameserver npersocket ompi-server order-nodes outfile outfile-pattern output "
     "output-filename path prefix preload-files prepend-pattern rank-by rankfile report-pid "
     "report-uri rf rmk stdin timeout tmpdir topolib tune usize wd wdir",
     1, MEANS_OTHER, ALL_DIALECTS, false}};

static bool has_word(const char *list, const char *word, size_t length) {
  for (; *list; list += strspn(list, " ")) {
    size_t span = strcspn(list, " ");
    if (span == length && strncmp(list, word, length) == 0) return true;
    list += span;
  }
  return false;
}

static const struct spelling *find_spelling(const char *option) {
  const char *name = option + (option[1] == '-' ? 2 : 1);
  for (size_t i = 0; i < sizeof spellings / sizeof *spellings; i++)
    if (has_word(spellings[i].names, name, strcspn(name, "="))) return &spellings[i];
  return NULL;
}

/* An option that lacks a value is left for the launcher to refuse. */
static struct argument parse_option(char **words) {
  const struct argument other = {.words = words, .word_count = 1, .dialects = ALL_DIALECTS};
  const struct spelling *spelling = find_spelling(words[0]);
  if (!spelling) return other;
  struct argument option = other;
  option.meaning = spelling->meaning;
  option.dialects = spelling->dialects;
  option.for_all_programs = spelling->for_all_programs;
  if (spelling->value_count == 0) return option;

  const char *equals = strchr(words[0], '=');
  option.value = equals ? equals + 1 : words[option.word_count++];
  if (!option.value) return other;
  if (spelling->value_count == 1) return option;
  if (option.meaning == MEANS_SET_VARIABLE && strchr(option.value, '=')) return option;
  option.second_value = words[option.word_count++];
  return option.second_value ? option : other;
}

static struct argument parse_argument(char **words) {
  if (words[0][0] == '-' && strcmp(words[0], "--") != 0) return parse_option(words);
  struct argument argument = {.words = words, .word_count = 1, .dialects = ALL_DIALECTS};
  if (strcmp(words[0], ":") == 0)
    argument.meaning = MEANS_NEXT_PROGRAM;
  else
    while (words[argument.word_count] && strcmp(words[argument.word_count], ":") != 0)
      argument.word_count++;
  return argument;
}

struct command_line command_line_parse(char **words) {
  size_t word_count = 0;
  while (words[word_count]) word_count++;
  struct command_line line = {resized_or_exit(NULL, (word_count + 1) * sizeof *line.arguments), 0};
  for (; *words; words += line.arguments[line.count++].word_count)
    line.arguments[line.count] = parse_argument(words);
  return line;
}

int positive_number(const char *text) {
  char *end = NULL;
  long number = strtol(text, &end, 10);
  return isdigit((unsigned char)*text) && !*end && number <= INT_MAX ? (int)number : 0;
}
