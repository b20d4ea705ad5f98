/* mpitrampoline default */
#include "subcommands.h"
#include "trampoline/choice/catalog.h"
#include "trampoline/choice/settings.h"
#include "trampoline/support/text.h"

#include <err.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool holds(const char *directory, const char *name) {
  if (!directory) return false;
  char *path = text_format("%s/%s", directory, name);
  bool exists = access(path, F_OK) == 0;
  free(path);
  return exists;
}

/* The prefix, unless a choice made there would fail, or would not count for this user. */
static enum place usual_place(const struct catalog *catalog, const char *name) {
  const char *prefix = catalog->directories[PLACE_PREFIX];
  bool in_prefix = holds(prefix, name) && access(prefix, W_OK) == 0 &&
                   !holds(catalog->directories[PLACE_USER], "default.conf");
  return in_prefix ? PLACE_PREFIX : PLACE_USER;
}

/* A directory that cannot be made shows when the file is written. */
static void make_parents(char *path) {
  for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
    *slash = '\0';
    mkdir(path, S_IRWXU);
    *slash = '/';
  }
}

/* Running jobs read the file, so it changes in one step. */
static void write_default(const char *directory, const char *name) {
  char *path = text_format("%s/default.conf", directory);
  char *temporary = text_format("%s/.default.XXXXXX", directory);
  make_parents(temporary);
  int file = mkstemp(temporary);
  if (file < 0) err(EXIT_FAILURE, "cannot write in %s", directory);
  if (dprintf(file, "format = " SETTINGS_FORMAT "\ndefault = %s\n", name) < 0 ||
      fchmod(file, S_IRUSR | S_IWUSR | S_IRGRP | S_IROTH) != 0 || close(file) != 0 ||
      rename(temporary, path) != 0) {
    warn("cannot write %s", path);
    unlink(temporary);
    exit(EXIT_FAILURE);
  }
  printf("The default in %s is now %s.\n", path, name);
  free(temporary);
  free(path);
}

int command_default(char **arguments) {
  const char *name = NULL;
  enum place place = PLACE_COUNT;
  for (; *arguments; arguments++) {
    if (strcmp(*arguments, "--user") == 0)
      place = PLACE_USER;
    else if (strcmp(*arguments, "--site") == 0)
      place = PLACE_PREFIX;
    else if (name || **arguments == '-')
      refuse_argument(*arguments);
    else
      name = *arguments;
  }
  struct catalog catalog = catalog_read();
  if (!name || !catalog_find(&catalog, name))
    errx(EXIT_FAILURE, "give the name of an installed wrapper (installed: %s)",
         catalog_names(&catalog));
  if (place == PLACE_COUNT) place = usual_place(&catalog, name);
  const char *directory = catalog.directories[place];
  if (place == PLACE_PREFIX && !holds(directory, name))
    errx(EXIT_FAILURE, "the wrapper %s is only yours, so it cannot be the site's default", name);
  if (!directory) errx(EXIT_FAILURE, "set HOME or XDG_DATA_HOME to an absolute path");
  write_default(directory, name);
  catalog_free(&catalog);
  return EXIT_SUCCESS;
}
