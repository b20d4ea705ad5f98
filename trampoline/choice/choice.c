#include "choice.h"

#include "../common/text.h"
#include "../common/variables.h"
#include "catalog.h"
#include "launcher.h"
#include "settings.h"

#include <stdlib.h>

/* The wrappers that suit a launcher best. */
struct matches {
  enum fit fit;
  size_t count;
  const struct installed_wrapper *last;
  char *names;
};

static struct matches find_matches(const struct catalog *catalog, const struct launcher *launcher) {
  struct matches best = {.fit = FIT_ABLE};
  for (const struct installed_wrapper *wrapper = catalog->first; wrapper; wrapper = wrapper->next) {
    struct settings settings = settings_of_wrapper(wrapper->path);
    enum fit fit = launcher_fit(launcher, &settings);
    settings_free(&settings);
    if (fit < best.fit) continue;
    if (fit > best.fit) {
      free(best.names);
      best = (struct matches){.fit = fit};
    }
    best.count++;
    best.last = wrapper;
    text_list_add(&best.names, wrapper->name);
  }
  return best;
}

static char *choose_by_launcher(const struct catalog *catalog, const struct launcher *launcher,
                                char **why) {
  struct matches matches = find_matches(catalog, launcher);
  char *started_by = launcher_describe(launcher);
  char *path = NULL;
  if (matches.count == 0) {
    path = catalog_default(catalog, why);
  } else if (matches.count == 1) {
    *why = text_format("it matches the launcher, %s", started_by);
    path = text_copy(matches.last->path);
  } else {
    *why = text_format("several wrappers (%s) match the launcher, %s. Set MPITRAMPOLINE_LIB to one "
                       "of them",
                       matches.names, started_by);
  }
  free(started_by);
  free(matches.names);
  return path;
}

char *choose_wrapper(char **why) {
  struct catalog catalog = catalog_read();
  const char *requested = variable_value("MPITRAMPOLINE_LIB");
  char *path = NULL;
  if (requested) {
    path = catalog_resolve(&catalog, requested, why);
  } else {
    struct launcher launcher = launcher_detect();
    path = launcher.kind ? choose_by_launcher(&catalog, &launcher, why)
                         : catalog_default(&catalog, why);
    launcher_free(&launcher);
  }
  catalog_free(&catalog);
  return path;
}
