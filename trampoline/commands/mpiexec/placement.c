#include "placement.h"

#include "hosts.h"
#include "text_file.h"
#include "trampoline/support/text.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

/* What the options say of the ranks, beside their hosts. */
struct wishes {
  enum dialect dialect;
  long ranks;              /* 0 if a program has no -n */
  int per_node;            /* 0 if none are asked for */
  bool by_node;            /* one rank to each host in turn */
  bool is_foreign;         /* one of those two, in a spelling that the launcher lacks */
  const char *own_mapping; /* any other that goes to Open MPI */
};

static void count_ranks(const struct command_line *line, struct wishes *wishes) {
  int ranks = 0;
  bool is_known = true;
  FOR_ARGUMENTS(at, line) {
    if (at->meaning == MEANS_RANKS) ranks = positive_number(at->value);
    if (at->meaning != MEANS_PROGRAM && at->meaning != MEANS_UNKNOWN) continue;
    is_known &= ranks > 0;
    wishes->ranks += ranks;
    ranks = 0;
  }
  if (!is_known) wishes->ranks = 0;
}

/* The N of Open MPI's "ppr:N:node", or 0. Hydra takes that mapping too, but ignores it. */
static int mapped_per_node(const char *mapping) {
  if (strncasecmp(mapping, "ppr:", strlen("ppr:")) != 0) return 0;
  char *unit = text_copy(mapping + strlen("ppr:"));
  char *number = strsep(&unit, ":");
  int ranks = unit && strcasecmp(strsep(&unit, ":"), "node") == 0 ? positive_number(number) : 0;
  free(number);
  return ranks;
}

static bool maps_by(const char *mapping, const char *unit) {
  return strncasecmp(mapping, unit, strlen(unit)) == 0 && strcspn(mapping, ":") == strlen(unit);
}

static void take_mapping(struct argument *option, struct wishes *wishes) {
  const char *mapping = option->value;
  const bool is_native = wishes->dialect & ANY_OPEN_MPI;
  if (mapped_per_node(mapping)) wishes->per_node = mapped_per_node(mapping);
  if (maps_by(mapping, "node")) wishes->by_node = true;
  if (is_native) {
    wishes->own_mapping = mapping;
    return;
  }
  if (mapped_per_node(mapping) || maps_by(mapping, "node"))
    wishes->is_foreign = true;
  else if (maps_by(mapping, "ppr") || maps_by(mapping, "seq") || maps_by(mapping, "rankfile"))
    errx(EXIT_FAILURE,
         "this launcher cannot place ranks as %s %s does. Give each host's ranks in a "
         "list of hosts instead",
         option->words[0], mapping);
  else if (!maps_by(mapping, "") && !maps_by(mapping, "slot"))
    return;
  if (strcasestr(mapping, ":pe="))
    warnx("this launcher does not bind as the PE of %s asks", mapping);
  option->word_count = 0;
}

/* Takes out the options that are foreign to the launcher. */
static struct wishes take_wishes(struct command_line *line, enum dialect dialect) {
  struct wishes wishes = {.dialect = dialect};
  count_ranks(line, &wishes);
  FOR_ARGUMENTS(at, line) {
    if (at->meaning == MEANS_MAPPING) take_mapping(at, &wishes);
    if (at->meaning != MEANS_RANKS_PER_NODE) continue;
    wishes.per_node = positive_number(at->value);
    if (at->dialects & dialect) {
      if (dialect & ANY_OPEN_MPI) wishes.own_mapping = at->words[0];
      continue;
    }
    if (wishes.per_node == 0)
      errx(EXIT_FAILURE, "%s needs a positive number of ranks", at->words[0]);
    wishes.is_foreign = true;
    at->word_count = 0;
  }
  return wishes;
}

/* The one option that names hosts, or null. With several, the launcher must understand each. */
static struct argument *find_host_option(struct command_line *line, enum dialect dialect) {
  struct argument *found = NULL;
  const char *foreign = NULL;
  size_t count = 0;
  FOR_ARGUMENTS(at, line) {
    if (at->meaning != MEANS_HOST_LIST && at->meaning != MEANS_HOST_FILE) continue;
    if (!(at->dialects & dialect)) foreign = at->words[0];
    found = at;
    count++;
  }
  if (count > 1 && foreign)
    errx(EXIT_FAILURE, "this launcher has no %s, and only one list of hosts can be translated",
         foreign);
  return count == 1 ? found : NULL;
}

static void add_file(const char *option, char *text, struct words *output) {
  char *path = text_file_make(text);
  words_add(output, "%s", option);
  words_add(output, "%s", path);
  free(path);
  free(text);
}

static void add_list(const char *option, const struct hosts *hosts, struct words *output) {
  char *list = hosts_text(hosts, ",");
  words_add(output, "%s", option);
  words_add(output, "%s", list);
  free(list);
}

static _Noreturn void refuse_order(void) {
  errx(EXIT_FAILURE,
       "this launcher cannot put the ranks on the hosts in that order. Give each host "
       "once, with room for all its ranks, as in a:2,b:2");
}

/* Hydra's order is a list that is used again from its start, and Open MPI's begins with the local
 * host. Only its sequential mapper keeps an order, and through all programs only from the default
 * file. It gets as many places as there are ranks: with --oversubscribe, version 5 would put them
 * all on the first host. */
static void add_for_open_mpi(struct command_line *line, struct hosts *hosts,
                             const struct wishes *wishes, struct words *output) {
  const long ranks = wishes->ranks ? wishes->ranks : hosts_places(hosts);
  FOR_ARGUMENTS(at, line) {
    if (at->meaning == MEANS_OVERSUBSCRIPTION && hosts->count > 1) at->word_count = 0;
  }
  if (hosts->count == 1 || wishes->own_mapping) {
    hosts_deal(hosts, ranks);
    add_list("--host", hosts, output);
    return;
  }
  add_file("--default-hostfile", hosts_of_ranks(hosts, ranks), output);
  words_add(output, "--map-by");
  words_add(output, "seq");
}

static void add_for_hydra(struct hosts *hosts, const struct wishes *wishes, struct words *output) {
  if (wishes->by_node) {
    const long rounds = (wishes->ranks + (long)hosts->count - 1) / (long)hosts->count;
    for (size_t i = 0; i < hosts->count; i++) {
      const bool is_in_last = (long)i < wishes->ranks - (rounds - 1) * (long)hosts->count;
      const bool are_even = hosts->items[i].places == hosts->items[0].places;
      if (!wishes->ranks || (!are_even && hosts->items[i].places < rounds - !is_in_last))
        refuse_order();
    }
    hosts_give_each(hosts, 1);
  }
  /* Intel's launcher heeds the places of each host only in a machine file. */
  if (wishes->dialect == DIALECT_INTEL) {
    char *lines = hosts_text(hosts, "\n");
    add_file("-machinefile", text_format("%s\n", lines), output);
    free(lines);
  } else {
    add_list("-hosts", hosts, output);
  }
}

static bool is_misread(const struct argument *option, const struct hosts *hosts,
                       const struct wishes *wishes) {
  const char *name = option->words[0] + strspn(option->words[0], "-");
  const enum dialect dialect = wishes->dialect;
  if (!(option->dialects & dialect)) return true;
  if (dialect == DIALECT_INTEL && hosts->has_counts && !text_starts_with(name, "machine"))
    return true;
  /* Scripts for Hydra say -host, and give no places. */
  if (dialect & ANY_OPEN_MPI && strcmp(option->words[0], "-host") == 0 &&
      wishes->ranks > hosts_places(hosts))
    return true;
  /* What -hosts means is for each Hydra to say. */
  if (option->meaning == MEANS_HOST_LIST && !(option->dialects & ANY_OPEN_MPI)) return false;
  return hosts->misread_by & dialect;
}

/* Reading a pipe takes its text from the launcher, which then gets a copy. */
static struct hosts read_hosts(struct argument *option, bool may_be_left) {
  if (option->meaning == MEANS_HOST_LIST) return hosts_from_list(option->value);
  struct text_file file = text_file_read(option->value, "host file");
  if (file.error && !may_be_left) errx(EXIT_FAILURE, "%s", file.error);
  if (file.error) return (struct hosts){.error = file.error};
  struct hosts hosts = hosts_from_text(file.text, option->value);
  struct stat status;
  if (file.was_cleaned || stat(option->value, &status) != 0 || !S_ISREG(status.st_mode)) {
    struct words copy = {0};
    words_add(&copy, "%.*s", (int)strcspn(option->words[0], "="), option->words[0]);
    words_add(&copy, "%s", text_file_make(file.text));
    option->words = copy.items, option->word_count = copy.count;
  }
  free(file.text);
  return hosts;
}

/* Returns whether it did. The ranks per node then are each host's places. */
static bool translate_hosts(struct command_line *line, struct argument *option,
                            const struct wishes *wishes, struct words *output) {
  struct hosts hosts =
      read_hosts(option, option->dialects & wishes->dialect && !wishes->is_foreign);
  const bool is_foreign = is_misread(option, &hosts, wishes);
  if (hosts.error && is_foreign) errx(EXIT_FAILURE, "%s", hosts.error);
  const bool translates = !hosts.error && (is_foreign || wishes->is_foreign);
  if (translates) {
    if (wishes->per_node) hosts_give_each(&hosts, wishes->per_node);
    if (wishes->dialect & ANY_OPEN_MPI)
      add_for_open_mpi(line, &hosts, wishes, output);
    else
      add_for_hydra(&hosts, wishes, output);
    option->word_count = 0;
  }
  hosts_free(&hosts);
  return translates;
}

void translate_placement(struct command_line *line, enum dialect dialect, struct words *output) {
  const struct wishes wishes = take_wishes(line, dialect);
  struct argument *hosts = find_host_option(line, dialect);
  if ((hosts && translate_hosts(line, hosts, &wishes, output)) || !wishes.is_foreign) return;
  /* Hydra never refuses a job for lack of cores. */
  if (dialect & ANY_OPEN_MPI) words_add(output, "--oversubscribe");
  words_add(output, dialect & ANY_OPEN_MPI ? "-N" : "-ppn");
  words_add(output, "%d", wishes.per_node ? wishes.per_node : 1);
}
