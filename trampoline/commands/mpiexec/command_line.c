#include "command_line.h"

#include "trampoline/support/memory.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

static const struct spelling {
  const char *names; /* without their one or two dashes */
  size_t value_count;
  enum meaning meaning;
  unsigned dialects;
  bool for_all_programs;
} spellings[] = {
    {"n np", 1, MEANS_RANKS, ALL_DIALECTS, false},
    {"c", 1, MEANS_RANKS, ANY_OPEN_MPI, false},
    {"ppn", 1, MEANS_RANKS_PER_NODE, ANY_HYDRA, true},
    {"perhost grr", 1, MEANS_RANKS_PER_NODE, DIALECT_INTEL, true},
    {"N npernode", 1, MEANS_RANKS_PER_NODE, ANY_OPEN_MPI, true},
    {"map-by", 1, MEANS_MAPPING, ALL_DIALECTS, true},
    {"host", 1, MEANS_HOST_LIST, ALL_DIALECTS, true},
    {"hosts hostlist", 1, MEANS_HOST_LIST, ANY_HYDRA, true},
    {"H", 1, MEANS_HOST_LIST, ANY_OPEN_MPI, true},
    {"hostfile machinefile", 1, MEANS_HOST_FILE, ALL_DIALECTS, true},
    {"f", 1, MEANS_HOST_FILE, ANY_HYDRA, true},
    {"machine", 1, MEANS_HOST_FILE, DIALECT_INTEL, true},
    {"oversubscribe", 0, MEANS_OVERSUBSCRIPTION, ANY_OPEN_MPI, true},
    {"x", 1, MEANS_EXPORT, ANY_OPEN_MPI, false},
    {"env", 2, MEANS_SET_VARIABLE, ANY_HYDRA, false},
    {"genv", 2, MEANS_SET_VARIABLE, ANY_HYDRA, true},
    {"envlist", 1, MEANS_VARIABLE_LIST, ANY_HYDRA, false},
    {"genvlist", 1, MEANS_VARIABLE_LIST, ANY_HYDRA, true},
    {"envnone", 0, MEANS_NO_VARIABLES, ANY_HYDRA, false},
    {"genvnone", 0, MEANS_NO_VARIABLES, ANY_HYDRA, true},
    {"app configfile", 1, MEANS_PROGRAM_FILE, ALL_DIALECTS, true},
    {"path", 1, MEANS_PROGRAM_FOLDER, ALL_DIALECTS, false},
    {"wdir", 1, MEANS_WORKING_FOLDER, ALL_DIALECTS, false},
    {"wd", 1, MEANS_WORKING_FOLDER, ANY_OPEN_MPI, false},
    {"l prepend-rank", 0, MEANS_LABELS, ANY_HYDRA, true},
    {"tag-output", 0, MEANS_LABELS, ANY_OPEN_MPI, true},

    {"allow-run-as-root", 0, MEANS_NOTHING_ELSEWHERE, ANY_OPEN_MPI, true},
    {"genvall envall", 0, MEANS_NOTHING_ELSEWHERE, ANY_HYDRA, true},

    {"bind-to", 1, MEANS_TUNING, ALL_DIALECTS, true},
    {"v verbose h help V version info", 0, MEANS_TUNING, ALL_DIALECTS, true},
    {"mca gmca omca pmixmca prtemca", 2, MEANS_TUNING, ANY_OPEN_MPI, true},
    {"display launch-agent prefix report-pid report-uri tmpdir am runtime-options", 1, MEANS_TUNING,
     ANY_OPEN_MPI, true},
    {"tune", 1, MEANS_TUNING, ANY_OPEN_MPI | DIALECT_INTEL, true},
    {"report-bindings display-map display-allocation use-hwthread-cpus q quiet noprefix "
     "timestamp-output leave-session-attached",
     0, MEANS_TUNING, ANY_OPEN_MPI, true},
    {"bootstrap bootstrap-exec bootstrap-exec-args launcher launcher-exec rmk iface demux topolib "
     "localhost membind binding prepend-pattern order-nodes",
     1, MEANS_TUNING, ANY_HYDRA, true},
    {"print-all-exitcodes print-rank-map prepend-timestamp enable-x disable-x "
     "disable-hostname-propagation silent-abort",
     0, MEANS_TUNING, ANY_HYDRA, true},

    {"cpu-list cpu-set cpus-per-proc cpus-per-rank default-hostfile npersocket ompi-server output "
     "output-filename preload-files rank-by rankfile rf stdin timeout",
     1, MEANS_OWN_RESULT, ANY_OPEN_MPI, true},
    {"merge-stderr-to-stdout nooversubscribe pernode bynode enable-recovery xml", 0,
     MEANS_OWN_RESULT, ANY_OPEN_MPI, true},
    {"nolocal", 0, MEANS_OWN_RESULT, ANY_OPEN_MPI | DIALECT_INTEL, true},
    {"errfile errfile-pattern outfile outfile-pattern gpus-per-proc nameserver rankmap usize gwdir "
     "memory-alloc-kinds cpu-bind hosts-group",
     1, MEANS_OWN_RESULT, ANY_HYDRA, true},
    {"disable-auto-cleanup skip-launch-node pmi-port", 0, MEANS_OWN_RESULT, ANY_HYDRA, true}};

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
  struct argument argument = {words, 1, MEANS_PROGRAM, .dialects = ALL_DIALECTS};
  if (strcmp(words[0], ":") == 0) argument.meaning = MEANS_NEXT_PROGRAM;
  if (words[0][0] == '-' && strcmp(words[0], "--") != 0) argument = parse_option(words);
  /* An unknown option has no value if another option follows. */
  const bool is_bare = argument.meaning == MEANS_UNKNOWN && words[1] && words[1][0] == '-' &&
                       find_spelling(words[1]);
  if (is_bare) argument.meaning = MEANS_TUNING;
  if (argument.meaning == MEANS_PROGRAM || argument.meaning == MEANS_UNKNOWN)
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
