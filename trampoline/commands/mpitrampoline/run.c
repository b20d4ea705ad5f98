/* mpitrampoline run: becomes the program, with the audit module in its environment. */
#include "subcommands.h"
#include "trampoline/platform/process.h"
#include "trampoline/run/environment.h"
#include "trampoline/run/program_search.h"
#include "trampoline/run/unreplaceable.h"
#include "trampoline/support/text.h"

#include <err.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void check_program(const char *path) {
  struct elf_file file = elf_file_open(path);
  const struct interface *linked_in = static_mpi_in(&file);
  if (linked_in) refuse_static_mpi(path, linked_in);
  elf_file_close(&file);
}

int command_run(char **arguments) {
  for (; *arguments && text_starts_with(*arguments, "MPITRAMPOLINE_") && strchr(*arguments, '=');
       arguments++)
    if (putenv(*arguments) != 0) err(EXIT_FAILURE, "cannot set %s", *arguments);
  if (*arguments && strcmp(*arguments, "--") == 0)
    arguments++;
  else if (*arguments && **arguments == '-')
    refuse_argument(*arguments);
  if (!*arguments) errx(EXIT_USAGE, "run needs a program; see 'mpitrampoline --help'");

  char *self = process_executable(getpid());
  if (self && setenv(RUNNER_VARIABLE, self, 1) != 0) err(EXIT_FAILURE, "cannot set a variable");
  enable_audit_module();
  char *path = find_program(*arguments, NULL, NULL);
  if (path) check_program(path);
  execvp(path ? path : *arguments, arguments);
  err(errno == ENOENT ? EXIT_NOT_FOUND : EXIT_NOT_EXECUTABLE, "cannot run %s", *arguments);
}
