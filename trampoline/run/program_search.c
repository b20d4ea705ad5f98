#include "program_search.h"

#include "trampoline/support/text.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static char *program_in(const char *directory, const char *name) {
  char *path =
      *name == '/' ? text_copy(name) : text_format("%s/%s", *directory ? directory : ".", name);
  struct stat status;
  if (stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, X_OK) == 0) return path;
  free(path);
  return NULL;
}

static char *program_among(const char *directories, const char *name) {
  if (!directories) return NULL;
  char *copy = text_copy(directories);
  char *path = NULL;
  for (char *rest = copy; rest && !path;) path = program_in(strsep(&rest, ":"), name);
  free(copy);
  return path;
}

char *find_program(const char *name, const char *first_directories, const char *working_directory) {
  char *path = program_among(first_directories, name);
  if (!path && !strchr(name, '/')) path = program_among(getenv("PATH"), name);
  return path ? path : program_in(working_directory ? working_directory : ".", name);
}
