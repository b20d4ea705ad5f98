#include "environment.h"

#include "trampoline/choice/catalog.h"
#include "trampoline/choice/trap.h"
#include "trampoline/platform/auditing.h"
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
  /* Enough for most programs, which then need not start again. */
  enum { USUAL_THREAD_STORAGE = 4096 };
  reserve_thread_storage(USUAL_THREAD_STORAGE);
  free(list);
  free(module);
  free(directory);
}

/* Valgrind's tools replace malloc in an audit module's C library too, and crash. So its programs
 * find our libraries by LD_LIBRARY_PATH. */
static void leave_to_search_path(void) {
  char *directory = library_directory();
  const char *others = getenv("LD_LIBRARY_PATH");
  char *list = text_format("%s/trampoline-abi/mpich:%s/trampoline-abi/openmpi:%s%s%s", directory,
                           directory, directory, others ? ":" : "", others ? others : "");
  if (setenv("LD_LIBRARY_PATH", list, 1) == 0 && unsetenv("LD_AUDIT") == 0) start_again();
  report_fatal("cannot start Valgrind again: %s", strerror(errno));
}

void prepare_for_program(const char *path) {
  static const char *const launchers[] = {"orterun", "prte", "mpirun", "mpiexec", "srun", NULL};
  const char *name = basename(path);
  if (text_starts_with_any(name, launchers)) disarm_trap();
  if (strcmp(name, "valgrind") == 0 || strcmp(name, "valgrind.bin") == 0) leave_to_search_path();
}
