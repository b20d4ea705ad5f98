/* mpitrampoline check: walks the files, and prints the verdicts. */
#include "subcommands.h"
#include "trampoline/run/chosen_vendor.h"
#include "trampoline/support/text.h"
#include "verdict.h"

#include <err.h>
#include <fts.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_INTERFACES = 8 };

static struct {
  bool as_json;
  size_t files, failures, interface_count;
  struct {
    const char *interface;
    char *example;
  } interfaces[MOST_INTERFACES];
} report;

static void print_string(const char *text) {
  if (!text) {
    printf("null");
    return;
  }
  putchar('"');
  for (const unsigned char *c = (const unsigned char *)text; *c; c++)
    printf(*c < ' ' ? "\\u%04x" : *c == '"' || *c == '\\' ? "\\%c" : "%c", *c);
  putchar('"');
}

static void print_verdict(const char *path, const struct verdict *verdict) {
  if (!report.as_json) {
    if (verdict->obstacle)
      printf("%s: %s, cannot run: %s\n", path, verdict->interface, verdict->obstacle);
    else
      printf("%s: %s, %s%s%s\n", path, verdict->interface, verdict->way,
             verdict->reason ? ", because " : "", verdict->reason ? verdict->reason : "");
    return;
  }
  const char *const names[] = {"path", "interface", "served", "because", "obstacle"};
  const char *const values[] = {path, verdict->interface, verdict->obstacle ? NULL : verdict->way,
                                verdict->reason, verdict->obstacle};
  printf("%s\n  {", report.files ? "," : "");
  for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
    printf("%s\"%s\": ", i ? ", " : "", names[i]);
    print_string(values[i]);
  }
  putchar('}');
}

/* Our own two kinds of handle share a process. */
static void note_interface(const char *interface, const char *path) {
  if (strcmp(interface, standard_interface.title) == 0) interface = "ours";
  for (size_t i = 0; i < report.interface_count; i++)
    if (strcmp(report.interfaces[i].interface, interface) == 0) return;
  report.interfaces[report.interface_count].interface = interface;
  report.interfaces[report.interface_count++].example = text_copy(path);
}

static void check_file(const char *path) {
  struct verdict verdict;
  if (!judge_file(path, &verdict)) return;
  print_verdict(path, &verdict);
  if (!verdict.obstacle) note_interface(verdict.interface, path);
  report.files++;
  report.failures += verdict.obstacle != NULL;
  free(verdict.obstacle);
  free(verdict.reason);
}

static int by_name(const FTSENT **a, const FTSENT **b) {
  return strcmp((*a)->fts_name, (*b)->fts_name);
}

/* Only the arguments' own links are followed, so no walk goes in a loop. */
static bool walk(char *const paths[]) {
  bool is_whole = true;
  FTS *tree = fts_open(paths, FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR, by_name);
  if (!tree) err(EXIT_FAILURE, "cannot read the folders");
  for (const FTSENT *entry = NULL; (entry = fts_read(tree));) {
    if (entry->fts_info == FTS_F) check_file(entry->fts_path);
    const bool is_lost = entry->fts_info == FTS_SLNONE && entry->fts_level == 0;
    if (entry->fts_info != FTS_DNR && entry->fts_info != FTS_NS && entry->fts_info != FTS_ERR &&
        !is_lost)
      continue;
    warnx("cannot read %s: %s", entry->fts_path,
          is_lost ? "it is a broken link" : strerror(entry->fts_errno));
    is_whole = false;
  }
  fts_close(tree);
  return is_whole;
}

static void print_end(void) {
  const size_t apart = report.interface_count > 1 ? report.interface_count : 0;
  if (report.as_json) printf("],\n \"cannot_share_a_process\": [");
  if (!report.as_json && apart)
    puts("Files for different interfaces cannot share a process, such as:");
  for (size_t i = 0; i < apart; i++) {
    if (report.as_json)
      printf("%s", i ? ", " : ""), print_string(report.interfaces[i].example);
    else
      printf("  %s (%s)\n", report.interfaces[i].example, report.interfaces[i].interface);
  }
  if (report.as_json)
    puts("]}");
  else
    printf("%zu files use MPI, and %zu of them cannot run on %s.\n", report.files, report.failures,
           chosen_vendor()->libraries->path);
}

int command_check(char **arguments) {
  char **paths = arguments;
  size_t count = 0;
  for (; *arguments; arguments++) {
    if (strcmp(*arguments, "--json") == 0)
      report.as_json = true;
    else if (**arguments == '-' || !**arguments)
      refuse_argument(*arguments);
    else
      paths[count++] = *arguments;
  }
  paths[count] = NULL;
  if (count == 0) errx(EXIT_USAGE, "check needs a file or a folder; see 'mpitrampoline --help'");
  if (!chosen_vendor()->libraries)
    errx(EXIT_FAILURE, "%s leads to no MPI library; 'mpitrampoline info' says why",
         chosen_vendor()->wrapper_path);
  if (report.as_json)
    printf("{\"mpi\": "), print_string(chosen_vendor()->libraries->path),
        printf(",\n \"files\": [");
  const bool is_whole = walk(paths);
  print_end();
  return is_whole && report.failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
