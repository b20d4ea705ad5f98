#include "../platform/elf_object.h"
#include "../platform/process.h"
#include "../support/text.h"
#include "catalog.h"

#include <stdlib.h>

char *library_directory(void) {
  static const char inside_this_library = 0;
  elf_object self;
  if (!elf_object_at(&inside_this_library, &self)) return NULL;
  char *path = path_without_links(elf_name(&self));
  char *directory = path ? text_directory(path) : NULL;
  free(path);
  return directory;
}
