#include "catalog.h"

#include "../support/text.h"
#include "settings.h"
#include "vendor_files.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

static char *user_directory(void) {
  /* The XDG specification has a relative path ignored. */
  const char *data = secure_getenv("XDG_DATA_HOME");
  if (data && *data == '/') return text_format("%s/mpi-trampoline", data);
  const char *home = secure_getenv("HOME");
  return home && *home == '/' ? text_format("%s/.local/share/mpi-trampoline", home) : NULL;
}

static char *prefix_directory(void) {
  char *libraries = library_directory();
  char *directory = libraries ? text_format("%s/trampoline", libraries) : NULL;
  free(libraries);
  return directory;
}

static void add_wrapper(struct catalog *catalog, const char *directory, const char *name) {
  /* A wrapper that is still being built has a hidden name. */
  if (*name == '.' || catalog_find(catalog, name)) return;
  char *path = text_format("%s/%s/libwrapper.so", directory, name);
  struct installed_wrapper *wrapper = access(path, F_OK) == 0 ? malloc(sizeof *wrapper) : NULL;
  if (!wrapper) {
    free(path);
    return;
  }
  struct installed_wrapper **link = &catalog->first;
  while (*link && strcmp((*link)->name, name) < 0) link = &(*link)->next;
  *wrapper = (struct installed_wrapper){.next = *link, .name = text_copy(name), .path = path};
  *link = wrapper;
}

struct catalog catalog_read(void) {
  struct catalog catalog = {
      .directories = {[PLACE_USER] = user_directory(), [PLACE_PREFIX] = prefix_directory()}};
  for (size_t place = 0; place < PLACE_COUNT; place++) {
    const char *directory = catalog.directories[place];
    DIR *entries = directory ? opendir(directory) : NULL;
    if (!entries) continue;
    for (const struct dirent *entry = readdir(entries); entry; entry = readdir(entries))
      if (entry->d_type != DT_REG) add_wrapper(&catalog, directory, entry->d_name);
    closedir(entries);
  }
  return catalog;
}

void catalog_free(struct catalog *catalog) {
  for (size_t place = 0; place < PLACE_COUNT; place++) free(catalog->directories[place]);
  while (catalog->first) {
    struct installed_wrapper *wrapper = catalog->first;
    catalog->first = wrapper->next;
    free(wrapper->name);
    free(wrapper->path);
    free(wrapper);
  }
}

const struct installed_wrapper *catalog_find(const struct catalog *catalog, const char *name) {
  const struct installed_wrapper *wrapper = catalog->first;
  while (wrapper && strcmp(wrapper->name, name) != 0) wrapper = wrapper->next;
  return wrapper;
}

char *catalog_names(const struct catalog *catalog) {
  char *names = NULL;
  for (const struct installed_wrapper *wrapper = catalog->first; wrapper; wrapper = wrapper->next)
    text_list_add(&names, wrapper->name);
  return names ? names : text_copy("none");
}

static char *absolute_path(const char *path) {
  char *current = *path == '/' ? NULL : getcwd(NULL, 0);
  char *absolute = current ? text_format("%s/%s", current, path) : text_copy(path);
  free(current);
  return absolute;
}

/* A name that ends as a wrapper's does saves each rank the look for a directory. */
static char *library_or_file(const char *given, char **why) {
  char *path = absolute_path(given);
  struct stat status;
  if (strcmp(basename(path), "libwrapper.so") == 0 || stat(path, &status) != 0 ||
      !S_ISDIR(status.st_mode))
    return path;
  char *library = library_in_prefix(path, why);
  free(path);
  return library;
}

char *catalog_resolve(const struct catalog *catalog, const char *name_or_path, char **why) {
  const struct installed_wrapper *wrapper = catalog_find(catalog, name_or_path);
  const char *suffix = strstr(name_or_path, ".so");
  if (wrapper || strchr(name_or_path, '/') || (suffix && (!suffix[3] || suffix[3] == '.'))) {
    char *path = wrapper ? text_copy(wrapper->path) : library_or_file(name_or_path, why);
    if (path) *why = text_format("MPITRAMPOLINE_LIB is %s", name_or_path);
    return path;
  }
  char *names = catalog_names(catalog);
  *why = text_format(
      "no wrapper is named '%s' (installed: %s). Set MPITRAMPOLINE_LIB to an "
      "installed name or to the path of an MPI or a libwrapper.so, or build the wrapper with "
      "'mpitrampoline wrap'",
      name_or_path, names);
  free(names);
  return NULL;
}

/* The wrapper of that name, else the only one whose name differs from it by letter case. */
static const struct installed_wrapper *find_in_any_case(const struct catalog *catalog,
                                                        const char *name) {
  const struct installed_wrapper *similar = NULL;
  size_t count = 0;
  for (const struct installed_wrapper *wrapper = catalog->first; wrapper; wrapper = wrapper->next) {
    if (strcasecmp(wrapper->name, name) != 0) continue;
    similar = wrapper;
    count++;
  }
  return count == 1 ? similar : catalog_find(catalog, name);
}

/* Leaves *why null if the directory names no default. */
static char *default_of(const struct catalog *catalog, const char *directory, char **why) {
  struct settings settings = settings_read(directory, "default.conf");
  const char *name = settings.default_wrapper;
  const struct installed_wrapper *wrapper = name ? find_in_any_case(catalog, name) : NULL;
  if (settings.error)
    *why = text_copy(settings.error);
  else if (wrapper)
    *why = text_format("it is the default, set in %s/default.conf", directory);
  else if (name)
    *why = text_format("the default wrapper '%s', set in %s/default.conf, is not installed. Choose "
                       "another with 'mpitrampoline default NAME', or set MPITRAMPOLINE_LIB",
                       name, directory);
  settings_free(&settings);
  return wrapper ? text_copy(wrapper->path) : NULL;
}

char *catalog_default(const struct catalog *catalog, char **why) {
  if (!catalog->first) {
    *why = text_copy("no wrapper is installed. Set MPITRAMPOLINE_LIB to the prefix or the library "
                     "of an MPI, or name one with 'mpitrampoline wrap'");
    return NULL;
  }
  *why = NULL;
  for (size_t place = 0; place < PLACE_COUNT; place++) {
    if (!catalog->directories[place]) continue;
    char *path = default_of(catalog, catalog->directories[place], why);
    if (*why) return path;
  }
  if (!catalog->first->next) {
    *why = text_copy("it is the only wrapper installed");
    return text_copy(catalog->first->path);
  }
  char *names = catalog_names(catalog);
  *why = text_format("several wrappers are installed (%s) and none is the default. Set "
                     "MPITRAMPOLINE_LIB to one, or run 'mpitrampoline default NAME'",
                     names);
  free(names);
  return NULL;
}
