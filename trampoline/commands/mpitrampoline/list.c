/* mpitrampoline list */
#include "subcommands.h"
#include "trampoline/choice/catalog.h"
#include "trampoline/choice/settings.h"

#include <err.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int name_width(const struct catalog *catalog) {
  size_t width = 0;
  for (const struct installed_wrapper *wrapper = catalog->first; wrapper; wrapper = wrapper->next)
    if (strlen(wrapper->name) > width) width = strlen(wrapper->name);
  return (int)width;
}

int command_list(char **arguments) {
  if (*arguments) refuse_argument(*arguments);
  struct catalog catalog = catalog_read();
  char *why = NULL;
  char *default_path = catalog_default(&catalog, &why);
  int width = name_width(&catalog);
  for (const struct installed_wrapper *wrapper = catalog.first; wrapper; wrapper = wrapper->next) {
    bool is_default = default_path && strcmp(default_path, wrapper->path) == 0;
    printf("%c %-*s  %s%s\n", is_default ? '*' : ' ', width, wrapper->name, wrapper->path,
           is_default ? " (default)" : "");
    struct settings settings = settings_of_wrapper(wrapper->path);
    if (settings.error) warnx("%s", settings.error);
    settings_free(&settings);
  }
  if (!default_path) warnx("%s", why);
  free(default_path);
  free(why);
  catalog_free(&catalog);
  return EXIT_SUCCESS;
}
