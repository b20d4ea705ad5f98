#include "catalog.h"
#include "text.h"

#include <dlfcn.h>
#include <stdlib.h>

char *library_directory(void) {
  static const char inside_this_library = 0;
  Dl_info self;
  if (!dladdr(&inside_this_library, &self)) return NULL;
  char *path = realpath(self.dli_fname, NULL);
  char *directory = path ? text_directory(path) : NULL;
  free(path);
  return directory;
}
