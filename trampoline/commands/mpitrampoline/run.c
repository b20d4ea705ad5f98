/* mpitrampoline run and cover: become the program, with the audit module in its environment. */
#include "../shared/parcel.h"
#include "rank_variables.h"
#include "subcommands.h"
#include "trampoline/choice/trap.h"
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

static _Noreturn void become(char **arguments, bool is_for_mpiexec) {
  struct launcher launcher = launcher_detect();
  if (launcher.kind && !launcher.through_rank) {
    lend_rank_variables(launcher.kind);
    if (launcher.kind->family) arm_trap(launcher.kind->family);
  }
  char *path = find_program(*arguments, NULL, NULL);
  struct dependency *program = NULL;
  dependency_add(&program, "", path ? path : "", NULL);
  char *obstacle = (is_for_mpiexec ? static_mpi_of_other_family : static_mpi_in)(program);
  if (obstacle) errx(EXIT_FAILURE, "%s", obstacle);
  /* A program of ours needs no module, and starts sooner without. */
  if (!is_for_mpiexec || !links_trampoline(&program->file)) {
    /* Open MPI starts spawned children through us as well. */
    const bool covers_children = is_for_mpiexec && launcher.kind && launcher.kind->family &&
                                 strcmp(launcher.kind->family, "openmpi") == 0 &&
                                 getenv(AGENT_VARIABLE);
    set_variable(RUNNER_VARIABLE, covers_children ? NULL : process_executable(process_self()));
    enable_audit_module();
  }
  execvp(path ? path : *arguments, arguments);
  err(errno == ENOENT ? EXIT_NOT_FOUND : EXIT_NOT_EXECUTABLE, "cannot run %s", *arguments);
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
  become(arguments, false);
}

int command_cover(char **arguments) {
  if (!*arguments) errx(EXIT_USAGE, "cover is for our mpiexec; see 'mpitrampoline --help'");
  unpack_environment();
  become(arguments, true);
}
