#include "environment.h"

#include "trampoline/choice/catalog.h"
#include "trampoline/support/report.h"
#include "trampoline/support/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void enable_audit_module(void) {
  char *directory = library_directory();
  char *module = text_format("%s/libtrampoline_audit.so", directory ? directory : "lib");
  /* The dynamic linker would go on without it, and each rank would run alone. */
  if (access(module, R_OK) != 0 || strchr(module, ':'))
    report_fatal("cannot use %s. Install mpi-trampoline again, in a path without a colon.", module);
  const char *others = getenv("LD_AUDIT");
  if (!others) others = "";
  char *list = text_format("%s%s%s", others, *others ? ":" : "", module);
  if (!strstr(others, module) && setenv("LD_AUDIT", list, 1) != 0)
    report_fatal("cannot set LD_AUDIT: %s", strerror(errno));
  free(list);
  free(module);
  free(directory);
}
