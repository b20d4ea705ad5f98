#include "hosts.h"

#include "trampoline/support/memory.h"
#include "trampoline/support/text.h"

#include <err.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char blanks[] = " \t";

/* Takes "name" or "name:places". With more colons it is an IPv6 address. */
static bool add_host(struct hosts *hosts, char *word, long places) {
  char *colon = strchr(word, ':');
  if (colon && colon == strrchr(word, ':')) {
    places = positive_number(colon + 1);
    if (places == 0 || colon == word) return false;
    *colon = '\0';
  }
  /* A scheduler's file has a line for each core. */
  if (hosts->count > 0 && strcmp(hosts->items[hosts->count - 1].name, word) == 0) {
    hosts->items[hosts->count - 1].places += places;
    return true;
  }
  hosts->items = resized_or_exit(hosts->items, (hosts->count + 1) * sizeof *hosts->items);
  hosts->items[hosts->count++] = (struct host){text_copy(word), places};
  return true;
}

struct hosts hosts_from_list(const char *list) {
  struct hosts hosts = {0};
  char *copy = text_copy(list);
  char *rest = NULL;
  for (char *word = strtok_r(copy, ",", &rest); word && !hosts.error;
       word = strtok_r(NULL, ",", &rest))
    if (!add_host(&hosts, word, 1))
      hosts.error = text_format("'%s' in the list of hosts is not HOST or HOST:RANKS", word);
  if (hosts.count == 0 && !hosts.error) hosts.error = text_copy("the list of hosts is empty");
  /* Intel's -host takes one name, and ignores what follows it. */
  if (strpbrk(list, ",:")) hosts.misread_by = DIALECT_INTEL;
  hosts.has_counts = strchr(list, ':');
  free(copy);
  return hosts;
}

/* Open MPI's KEY=NUMBER after a name. The upper limit counts only where nothing else does. */
static bool read_keys(long *places, char *text, unsigned *misread_by) {
  bool counted = false;
  char *rest = NULL;
  for (char *key = strtok_r(text, " \t=", &rest); key; key = strtok_r(NULL, " \t=", &rest)) {
    bool is_count = !strcmp(key, "slots") || !strcmp(key, "cpu") || !strcmp(key, "count");
    bool is_limit = !strcmp(key, "max_slots") || !strcmp(key, "max-slots");
    const char *value = strtok_r(NULL, " \t=", &rest);
    if (!(is_count || is_limit) || !value || !positive_number(value)) return false;
    if (is_count || !counted) *places = positive_number(value);
    counted = counted || is_count;
    *misread_by |= ANY_HYDRA;
  }
  return true;
}

static bool read_line(struct hosts *hosts, char *line) {
  line[strcspn(line, "#")] = '\0';
  line += strspn(line, blanks);
  char *name = strsep(&line, blanks);
  if (!*name) return true;
  if (strchr(name, ':')) hosts->misread_by |= ANY_OPEN_MPI, hosts->has_counts = true;
  long places = 1;
  if (line && !read_keys(&places, line, &hosts->misread_by)) return false;
  return !strchr(name, ',') && add_host(hosts, name, places);
}

struct hosts hosts_from_text(const char *text, const char *path) {
  struct hosts hosts = {0};
  char *copy = text_copy(text), *rest = copy;
  for (size_t number = 1; rest && !hosts.error; number++)
    if (!read_line(&hosts, strsep(&rest, "\n")))
      hosts.error = text_format("%s:%zu: for this launcher, write HOST, HOST:RANKS or "
                                "HOST slots=RANKS, and nothing else",
                                path, number);
  if (hosts.count == 0 && !hosts.error) hosts.error = text_format("%s names no host", path);
  free(copy);
  return hosts;
}

void hosts_free(struct hosts *hosts) {
  for (size_t i = 0; i < hosts->count; i++) free(hosts->items[i].name);
  free(hosts->items);
  free(hosts->error);
}

long hosts_places(const struct hosts *hosts) {
  long places = 0;
  for (size_t i = 0; i < hosts->count; i++) places += hosts->items[i].places;
  return places;
}

static int compare_names(const void *first, const void *second) { return strcmp(first, second); }

static void keep_name(void *name) { (void)name; }

void hosts_give_each(struct hosts *hosts, long places) {
  void *seen = NULL;
  size_t kept = 0;
  for (size_t i = 0; i < hosts->count; i++) {
    char *name = hosts->items[i].name;
    char *const *first = tsearch(name, &seen, compare_names);
    if (!first) err(EXIT_FAILURE, "cannot list the hosts");
    if (*first == name)
      hosts->items[kept++] = (struct host){name, places};
    else
      free(name);
  }
  hosts->count = kept;
  tdestroy(seen, keep_name);
}

void hosts_deal(struct hosts *hosts, long ranks) {
  long places = hosts_places(hosts);
  if (ranks <= places || places == 0) return;
  long rounds = ranks / places;
  long left = ranks % places;
  for (struct host *host = hosts->items; host < hosts->items + hosts->count; host++) {
    long in_last_round = left < host->places ? left : host->places;
    left -= in_last_round;
    host->places = rounds * host->places + in_last_round;
  }
}

char *hosts_of_ranks(const struct hosts *hosts, long ranks) {
  char *text = NULL;
  size_t size = 0;
  FILE *stream = open_memstream(&text, &size);
  for (size_t i = 0; stream && ranks > 0; i = (i + 1) % hosts->count)
    for (long place = 0; place < hosts->items[i].places && ranks > 0; place++, ranks--)
      (void)fprintf(stream, "%s\n", hosts->items[i].name);
  if (!stream || fclose(stream) != 0) err(EXIT_FAILURE, "cannot list the hosts");
  return text;
}

char *hosts_text(const struct hosts *hosts, const char *separator) {
  char *text = NULL;
  size_t size = 0;
  FILE *stream = open_memstream(&text, &size);
  for (size_t i = 0; stream && i < hosts->count; i++)
    (void)fprintf(stream, "%s%s:%ld", i ? separator : "", hosts->items[i].name,
                  hosts->items[i].places);
  if (!stream || fclose(stream) != 0) err(EXIT_FAILURE, "cannot list the hosts");
  return text;
}
