/* mpiexec and mpirun: become the chosen wrapper's own launcher. */
#include "../shared/exit_statuses.h"
#include "../shared/parcel.h"
#include "trampoline/choice/catalog.h"
#include "trampoline/choice/choice.h"
#include "trampoline/choice/launcher.h"
#include "trampoline/choice/settings.h"
#include "trampoline/choice/trap.h"
#include "trampoline/choice/vendor_launcher.h"
#include "trampoline/choice/voucher.h"
#include "trampoline/platform/library_search.h"
#include "trampoline/run/program_search.h"
#include "trampoline/support/text.h"
#include "trampoline/support/variables.h"
#include "translate.h"

#include <err.h>
#include <errno.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char help[] =
    "Usage: mpiexec [LAUNCHER-OPTION]... PROGRAM [ARGUMENT]...\n"
    "Start an MPI job with the launcher of the chosen wrapper.\n"
    "\n"
    "These work with every MPI's launcher, which gets all other arguments as they are:\n"
    "  --oversubscribe                        allow more ranks than cores\n"
    "  -hosts, -host, -H HOST[:RANKS],...     where to run\n"
    "  -f, -hostfile, -machinefile FILE       the same, as lines HOST[:RANKS] or HOST slots=RANKS\n"
    "  -ppn, -N, -npernode RANKS              so many on each host\n"
    "  -genv, -env NAME VALUE, -x NAME=VALUE  set a variable\n"
    "\n"
    "  MPITRAMPOLINE_LIB      the wrapper's name or path; 'mpitrampoline list' shows the default\n"
    "  MPITRAMPOLINE_MPIEXEC  a launcher to use instead of the wrapper's\n"
    "\n"
    "The launcher's own help follows.\n";

/* Ranks get the path, which means the same in any directory and with any home. */
static void export_wrapper(void) {
  struct catalog catalog = catalog_read();
  const char *requested = variable_value("MPITRAMPOLINE_LIB");
  char *why = NULL;
  char *path =
      requested ? catalog_resolve(&catalog, requested, &why) : catalog_default(&catalog, &why);
  if (!path) errx(EXIT_FAILURE, "%s", why);
  if (access(path, R_OK) != 0)
    err(EXIT_FAILURE, "MPITRAMPOLINE_LIB must name a wrapper ('mpitrampoline list' shows them): %s",
        path);
  set_variable("MPITRAMPOLINE_LIB", path);
  char *voucher = voucher_for(path);
  set_variable(VOUCHER_VARIABLE, voucher ? voucher : "");
  free(voucher);
  free(path);
  free(why);
  catalog_free(&catalog);
}

static char *recorded_launcher(const char *wrapper_path, enum dialect *dialect) {
  struct settings settings = settings_of_wrapper(wrapper_path);
  if (settings.error) errx(EXIT_FAILURE, "%s", settings.error);
  if (!settings.launcher) find_vendor_launcher(wrapper_path, &settings);
  if (!settings.launcher)
    errx(EXIT_FAILURE,
         "no launcher is recorded for %s. Set MPITRAMPOLINE_MPIEXEC to its MPI's mpiexec, or build "
         "the wrapper with 'mpitrampoline wrap --mpiexec PATH'",
         wrapper_path);
  char *launcher = text_copy(settings.launcher);
  *dialect = dialect_of(settings.started_by);
  settings_free(&settings);
  return launcher;
}

/* A launcher of the user's is known if it is recorded for some wrapper. It is not run to ask it,
 * since it may be a script that submits a job. */
static enum dialect dialect_of_given(const char *launcher) {
  char *path = find_program(launcher, NULL, NULL);
  struct catalog catalog = catalog_read();
  enum dialect dialect = DIALECT_UNKNOWN;
  for (const struct installed_wrapper *at = catalog.first; at && !dialect; at = at->next) {
    struct settings settings = settings_of_wrapper(at->path);
    if (is_same_file(path, settings.launcher)) dialect = dialect_of(settings.started_by);
    settings_free(&settings);
  }
  catalog_free(&catalog);
  free(path);
  return dialect;
}

/* exec keeps the process ID, so finding ours means that the launcher led back here. */
static void refuse_loop(const char *launcher) {
  static const char name[] = "MPITRAMPOLINE_INTERNAL_LAUNCHER_PID";
  char *self = text_format("%ld", (long)getpid());
  const char *earlier = getenv(name);
  if (earlier && strcmp(earlier, self) == 0)
    errx(EXIT_FAILURE,
         "the launcher %s is mpi-trampoline's own. Set MPITRAMPOLINE_MPIEXEC to the full path of "
         "the vendor's mpiexec",
         launcher);
  set_variable(name, self);
  free(self);
}

/* Called by its path, Open MPI 4's launcher puts its own directories first in each rank's PATH and
 * LD_LIBRARY_PATH. For /usr that only hides the user's programs and slows each library's search. */
static char *name_to_call(char *launcher, enum dialect dialect) {
  bool is_systems = dialect & ANY_OPEN_MPI && text_starts_with(launcher, "/usr/bin/");
  return is_systems ? basename(launcher) : launcher;
}

int main(int argc, char **argv) {
  program_invocation_short_name = "mpitrampoline"; /* the prefix that err prints */
  bool wants_help = argc == 2 && strcmp(argv[1], "--help") == 0;
  if (wants_help && (puts(help) < 0 || fflush(stdout) != 0)) err(EXIT_FAILURE, "standard output");

  /* With a launcher of the user's and no wrapper named, each rank matches one to the launcher. */
  const char *given = variable_value("MPITRAMPOLINE_MPIEXEC");
  if (!given || variable_value("MPITRAMPOLINE_LIB")) export_wrapper();
  enum dialect dialect = given ? dialect_of_given(given) : DIALECT_UNKNOWN;
  char *launcher =
      given ? text_copy(given) : recorded_launcher(variable_value("MPITRAMPOLINE_LIB"), &dialect);
  refuse_loop(launcher);
  /* This may be a rank of another job. */
  disarm_trap();
  set_variable(LENT_VARIABLE, NULL);

  argv[0] = name_to_call(launcher, dialect);
  execvp(launcher, translate_arguments(argv, dialect));
  if (errno == E2BIG)
    errx(EXIT_NOT_EXECUTABLE,
         "the arguments are too long. Give the hosts in a file, as the launcher itself reads it");
  errx(errno == ENOENT ? EXIT_NOT_FOUND : EXIT_NOT_EXECUTABLE,
       "cannot run the launcher %s: %s. Set MPITRAMPOLINE_MPIEXEC to one that works", launcher,
       strerror(errno));
}
