#include "choice.h"

#include "../support/text.h"
#include "../support/variables.h"
#include "catalog.h"
#include "launcher.h"
#include "settings.h"

#include <stdlib.h>
#include <string.h>

/* The wrappers that suit a launcher best. */
struct matches {
  enum launcher_fit fit;
  size_t count;
  const struct installed_wrapper *last;
  char *names;
  char *error; /* a damaged wrapper.conf, which may be that of the right wrapper */
};

static struct matches find_matches(const struct catalog *catalog, const struct launcher *launcher) {
  struct matches best = {.fit = FIT_ABLE};
  for (const struct installed_wrapper *wrapper = catalog->first; wrapper; wrapper = wrapper->next) {
    struct settings settings = settings_of_wrapper(wrapper->path);
    enum launcher_fit fit = launcher_fit(launcher, &settings);
    if (settings.error) best.error = text_copy(settings.error);
    settings_free(&settings);
    if (best.error) break;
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
  if (matches.error) {
    *why = matches.error;
  } else if (matches.count == 0) {
    path = catalog_default(catalog, why);
  } else if (matches.count == 1) {
    *why = text_format("it matches the launcher, %s", started_by);
    path = text_copy(matches.last->path);
  } else {
    *why = text_format(
        "several wrappers (%s) match the launcher, %s%s. Set MPITRAMPOLINE_LIB to one "
        "of them",
        matches.names, started_by,
        launcher->daemon ? "" : ", whose daemon cannot be seen from here, as in a container");
  }
  free(started_by);
  free(matches.names);
  return path;
}

char *choose_wrapper(char **why) {
  const char *requested = variable_value("MPITRAMPOLINE_LIB");
  /* A path needs no look at the installed wrappers. */
  if (requested && strchr(requested, '/'))
    return catalog_resolve(&(struct catalog){0}, requested, why);
  struct catalog catalog = catalog_read();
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
