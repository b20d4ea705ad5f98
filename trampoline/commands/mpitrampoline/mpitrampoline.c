/* The mpitrampoline command: finds the subcommand. */
#include "../shared/command_location.h"
#include "subcommands.h"
#include "trampoline/choice/catalog.h"

#include <err.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char help[] =
    "Usage: mpitrampoline run [MPITRAMPOLINE_NAME=VALUE]... PROGRAM [ARGUMENT]...\n"
    "       mpitrampoline check [--json] PATH...\n"
    "       mpitrampoline wrap NAME --library FILE [OPTION]...\n"
    "       mpitrampoline wrap NAME --mpicc PATH [OPTION]...\n"
    "       mpitrampoline wrap NAME --include DIRECTORY --library FILE [OPTION]...\n"
    "       mpitrampoline list\n"
    "       mpitrampoline info [--functions] [NAME | PATH]\n"
    "       mpitrampoline mounts [--apptainer | --podman] [NAME | PATH]\n"
    "       mpitrampoline default [--user | --site] NAME\n"
    "       mpitrampoline fortran [--user | --site] COMPILER\n"
    "Run a program on the chosen MPI, or manage the wrappers through which it reaches one.\n"
    "\n"
    "run      run a program that was built for MPICH, Open MPI or the standard ABI, or one that\n"
    "         starts or opens such code; put it after mpiexec and its options\n"
    "check    say whether the programs and libraries in these files and folders will run\n"
    "  --json               for programs to read\n"
    "wrap     test an MPI, and install it under a name\n"
    "  --library FILE       its libmpi.so; this needs no compiler\n"
    "  --mpicc PATH         compile a wrapper with its compiler wrapper, for any interface\n"
    "  --include DIRECTORY  or compile one for --library: where its mpi.h is\n"
    "  --mpiexec PATH       its launcher, if that is not installed beside it\n"
    "  --no-launch          only load the result; do not test it with a job\n"
    "  --default            make it the default\n"
    "  --user, --site       install it for you or in the prefix (default: the prefix if writable)\n"
    "list     show the installed wrappers; * marks the default\n"
    "info     show the wrapper that a program would get here, and why\n"
    "  --functions          print only each function: native, amended, provided or unsupported\n"
    "mounts   print what a container needs of this host for an MPI\n"
    "  --apptainer, --podman  as options for that program\n"
    "default  choose the wrapper for programs that neither MPITRAMPOLINE_LIB nor a launcher\n"
    "         decides for\n"
    "fortran  build the Fortran bindings for another compiler, for 'mpifort -fc=COMPILER'\n";

static void pass_path(const char *variable, const char *path) {
  if (setenv(variable, path ? path : "", 1) != 0) err(EXIT_FAILURE, "cannot set %s", variable);
}

/* Building is a job for a shell script. It takes the place of this process. */
static int run_script(const char *from_bindir, char **arguments) {
  char *script = installed_path(from_bindir);
  if (!script)
    errx(EXIT_FAILURE, "%s is missing, seen from this command; install mpi-trampoline again",
         from_bindir);
  struct catalog catalog = catalog_read();
  pass_path("MPITRAMPOLINE_INTERNAL_BINDIR", installed_path("."));
  pass_path("MPITRAMPOLINE_INTERNAL_USER", catalog.directories[PLACE_USER]);
  pass_path("MPITRAMPOLINE_INTERNAL_SITE", catalog.directories[PLACE_PREFIX]);
  arguments[-1] = script;
  execv(script, arguments - 1);
  err(EXIT_FAILURE, "cannot run %s", script);
}

static int command_fortran(char **arguments) {
  return run_script(DATADIR_FROM_BINDIR "/fortran.sh", arguments);
}

static int command_wrap(char **arguments) {
  return run_script(DATADIR_FROM_BINDIR "/wrap.sh", arguments);
}

static int run(int argc, char **argv) {
  static const struct {
    const char *name;
    int (*run)(char **arguments);
  } subcommands[] = {{"check", command_check},     {"mounts", command_mounts},
                     {"default", command_default}, {"fortran", command_fortran},
                     {"info", command_info},       {"list", command_list},
                     {"run", command_run},         {"wrap", command_wrap}};
  if (argc < 2) {
    (void)fputs(help, stderr);
    return EXIT_USAGE;
  }
  if (strcmp(argv[1], "cover") == 0) return command_cover(argv + 2);
  /* The program's own --help is not ours. */
  int own_count = argc > 2 && strcmp(argv[1], "run") == 0 ? 3 : argc;
  for (int i = 1; i < own_count; i++)
    if (strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "-h") == 0)
      return fputs(help, stdout) < 0;
  if (strcmp(argv[1], "--version") == 0) return puts(PACKAGE_STRING) < 0;
  for (size_t i = 0; i < sizeof subcommands / sizeof *subcommands; i++)
    if (strcmp(argv[1], subcommands[i].name) == 0) return subcommands[i].run(argv + 2);
  refuse_argument(argv[1]);
}

int main(int argc, char **argv) {
  program_invocation_short_name = "mpitrampoline"; /* the prefix that err prints */
  int status = run(argc, argv);
  if (fflush(stdout) != 0 || ferror(stdout)) err(EXIT_FAILURE, "standard output");
  return status;
}
