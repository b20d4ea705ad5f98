#include "placement.h"

#include "hosts.h"
#include "trampoline/support/text.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

/* The job's size, or 0 if a program has no -n. */
static long total_ranks(const struct command_line *line) {
  long total = 0;
  int ranks = 0;
  for (const struct argument *at = line->arguments; at < line->arguments + line->count; at++) {
    if (at->meaning == MEANS_RANKS) ranks = positive_number(at->value);
    if (at->meaning != MEANS_NEXT_PROGRAM) continue;
    if (ranks == 0) return 0;
    total += ranks;
    ranks = 0;
  }
  return ranks ? total + ranks : 0;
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

/* Ranks per node: 0 if none are asked for. */
struct per_node {
  int ranks;
  bool is_foreign;
};

/* Takes out the options for it that are foreign to the launcher. */
static struct per_node take_ranks_per_node(struct command_line *line, enum dialect dialect) {
  struct per_node found = {0};
  for (struct argument *at = line->arguments; at < line->arguments + line->count; at++) {
    bool is_foreign = false;
    if (at->meaning == MEANS_RANKS_PER_NODE) {
      is_foreign = !(at->dialects & dialect);
      found = (struct per_node){positive_number(at->value), is_foreign};
      if (is_foreign && found.ranks == 0)
        errx(EXIT_FAILURE, "%s needs a positive number of ranks", at->words[0]);
    } else if (at->meaning == MEANS_MAPPING && mapped_per_node(at->value)) {
      is_foreign = dialect != DIALECT_OPEN_MPI;
      found = (struct per_node){mapped_per_node(at->value), is_foreign};
    } else if (at->meaning == MEANS_MAPPING) {
      is_foreign = dialect != DIALECT_OPEN_MPI && strcasecmp(at->value, ":oversubscribe") == 0;
    }
    if (is_foreign) at->word_count = 0;
  }
  return found;
}

/* The one option that names hosts, or null. With several, the launcher must understand each. */
static struct argument *find_host_option(struct command_line *line, enum dialect dialect) {
  struct argument *found = NULL;
  const char *foreign = NULL;
  size_t count = 0;
  for (struct argument *at = line->arguments; at < line->arguments + line->count; at++) {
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

/* Reading a pipe would take its text from the launcher. */
static bool can_be_read_twice(const struct argument *option) {
  struct stat status;
  return option->meaning == MEANS_HOST_LIST ||
         (stat(option->value, &status) == 0 && S_ISREG(status.st_mode));
}

/* Intel's launcher heeds the places of each host only in a machine file. */
static void add_machine_file(const struct hosts *hosts, struct words *output) {
  char *text = hosts_text(hosts, "\n");
  int file = memfd_create("hosts", 0);
  if (file < 0 || dprintf(file, "%s\n", text) < 0) err(EXIT_FAILURE, "cannot write a machine file");
  words_add(output, "-machinefile");
  words_add(output, "/proc/%ld/fd/%d", (long)getpid(), file);
  free(text);
}

/* Open MPI gets as many places as there are ranks. With --oversubscribe instead, version 5 would
 * put them all on the first host. */
static void add_hosts(struct hosts *hosts, long ranks, enum dialect dialect, struct words *output) {
  if (dialect == DIALECT_INTEL) {
    add_machine_file(hosts, output);
    return;
  }
  if (dialect == DIALECT_OPEN_MPI) hosts_deal(hosts, ranks);
  char *list = hosts_text(hosts, ",");
  words_add(output, dialect == DIALECT_OPEN_MPI ? "--host" : "-hosts");
  words_add(output, "%s", list);
  free(list);
}

static bool is_misread(const struct argument *option, const struct hosts *hosts,
                       enum dialect dialect) {
  if (!(option->dialects & dialect)) return true;
  /* What -hosts means is for each Hydra to say. */
  if (option->meaning == MEANS_HOST_LIST && !(option->dialects & DIALECT_OPEN_MPI)) return false;
  return hosts->misread_by & dialect;
}

/* Returns whether it did. The ranks per node then are each host's places. */
static bool translate_hosts(struct argument *option, long ranks, struct per_node per_node,
                            enum dialect dialect, struct words *output) {
  if (option->dialects & dialect && !per_node.is_foreign && !can_be_read_twice(option))
    return false;
  struct hosts hosts = option->meaning == MEANS_HOST_LIST ? hosts_from_list(option->value)
                                                          : hosts_from_file(option->value);
  bool is_foreign = is_misread(option, &hosts, dialect);
  if (hosts.error && (is_foreign || !can_be_read_twice(option)))
    errx(EXIT_FAILURE, "%s", hosts.error);
  /* Scripts for Hydra say -host, and give no places. */
  bool lacks_places = dialect == DIALECT_OPEN_MPI && strcmp(option->words[0], "-host") == 0 &&
                      ranks > hosts_places(&hosts);

  bool translates = !hosts.error && (is_foreign || per_node.is_foreign || lacks_places);
  if (translates) {
    if (per_node.ranks) hosts_give_each(&hosts, per_node.ranks);
    add_hosts(&hosts, ranks, dialect, output);
    option->word_count = 0;
  }
  hosts_free(&hosts);
  return translates;
}

void translate_placement(struct command_line *line, enum dialect dialect, struct words *output) {
  struct per_node per_node = take_ranks_per_node(line, dialect);
  struct argument *hosts = find_host_option(line, dialect);
  if (hosts && translate_hosts(hosts, total_ranks(line), per_node, dialect, output)) return;
  if (!per_node.is_foreign) return;
  /* Hydra never refuses a job for lack of cores. */
  if (dialect == DIALECT_OPEN_MPI) words_add(output, "--oversubscribe");
  words_add(output, dialect == DIALECT_OPEN_MPI ? "-N" : "-ppn");
  words_add(output, "%d", per_node.ranks);
}
