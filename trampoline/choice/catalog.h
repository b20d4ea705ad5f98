/* The installed wrappers: the user's, then those of the prefix. The first of a name counts. */
#ifndef TRAMPOLINE_CATALOG_H
#define TRAMPOLINE_CATALOG_H

#include <stddef.h>

enum place { PLACE_USER, PLACE_PREFIX, PLACE_COUNT };

struct installed_wrapper {
  struct installed_wrapper *next;
  char *name;
  char *path; /* of libwrapper.so */
};

struct catalog {
  char *directories[PLACE_COUNT]; /* null where unknown, as for a user without a home */
  struct installed_wrapper *first;
};

/* Where libtrampoline is, or null. The library and the commands each have their way to tell. */
char *library_directory(void);

struct catalog catalog_read(void);
void catalog_free(struct catalog *catalog);
const struct installed_wrapper *catalog_find(const struct catalog *catalog, const char *name);
/* "mpich, openmpi", or "none". */
char *catalog_names(const struct catalog *catalog);

/* Like choose_wrapper, for a wrapper's name or path, and for the default. */
char *catalog_resolve(const struct catalog *catalog, const char *name_or_path, char **why);
char *catalog_default(const struct catalog *catalog, char **why);

#endif
