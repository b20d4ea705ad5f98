#include "cover.h"

#include "../shared/command_location.h"
#include "../shared/parcel.h"
#include "trampoline/choice/trap.h"
#include "trampoline/run/environment.h"
#include "trampoline/support/text.h"
#include "trampoline/support/variables.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>

/* Open MPI splits the setting at spaces, and sends it to other hosts through a shell. */
static bool use_launchers_agent(const char *agent, enum dialect dialect) {
  if (!(dialect & ANY_OPEN_MPI) || strpbrk(agent, " \t\n\"$`\\!")) return false;
  const char *name =
      dialect == DIALECT_ORTE ? "OMPI_MCA_orte_fork_agent" : "PRTE_MCA_odls_base_exec_agent";
  const char *users = getenv(name);
  char *ours = text_format("%s cover", agent);
  char *both = users && *users && !strstr(users, ours) ? text_format("%s %s", ours, users) : NULL;
  if (both || !users || !*users) set_variable(name, both ? both : ours);
  set_variable(AGENT_VARIABLE, "1");
  free(both);
  free(ours);
  return true;
}

/* After an unknown option nothing tells a value from the program. With -path, Hydra would put that
 * folder before our command. */
static bool shows_each_program(const struct command_line *line) {
  FOR_ARGUMENTS(at, line) {
    if (at->meaning == MEANS_UNKNOWN || at->meaning == MEANS_PROGRAM_FOLDER) return false;
  }
  return true;
}

struct cover arrange_cover(const struct command_line *line, enum dialect dialect) {
  static const char *const none[] = {NULL};
  static const char *const inherited[] = {"LD_AUDIT", "GLIBC_TUNABLES", "OMPI_MCA_pml", NULL};
  const char *wanted = variable_value("MPITRAMPOLINE_AUTO_RUN");
  if (wanted && strcmp(wanted, "0") == 0) return (struct cover){false, NULL, none};
  char *agent = installed_path(MPITRAMPOLINE_NAME);
  if (!agent)
    errx(EXIT_FAILURE,
         MPITRAMPOLINE_NAME " is not beside this command; install mpi-trampoline again");
  const bool is_inserted = dialect != DIALECT_UNKNOWN && shows_each_program(line);
  if (use_launchers_agent(agent, dialect)) {
    free(agent);
    return (struct cover){true, NULL, none};
  }
  if (is_inserted) return (struct cover){true, agent, none};
  set_variable(RUNNER_VARIABLE, agent);
  free(agent);
  enable_audit_module();
  if (dialect & ANY_HYDRA) arm_trap("mpich");
  return (struct cover){true, NULL, inherited};
}
