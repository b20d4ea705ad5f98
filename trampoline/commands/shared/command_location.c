#include "command_location.h"

#include "trampoline/choice/catalog.h"
#include "trampoline/platform/process.h"
#include "trampoline/support/text.h"

#include <stdlib.h>

char *installed_path(const char *from_bindir) {
  char *self = process_executable(process_self());
  if (!self) return NULL;
  char *bindir = text_directory(self);
  char *path = text_format("%s/%s", bindir, from_bindir);
  char *real_path = path_without_links(path);
  free(path);
  free(bindir);
  free(self);
  return real_path;
}

char *library_directory(void) { return installed_path(LIBDIR_FROM_BINDIR); }
