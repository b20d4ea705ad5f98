#include "launcher.h"

#include "../platform/process.h"
#include "../support/text.h"
#include "settings.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define LENGTH(array) (sizeof(array) / sizeof *(array))

/* The more specific come first. srun is last because the others use it to reach their hosts. */
static const struct launcher_kind kinds[] = {
    {"prrte",
     "the mpiexec of Open MPI 5",
     "openmpi",
     {"OMPI_COMM_WORLD_SIZE", "PRTE_LAUNCHED"},
     {"prte"}},
    {"orte",
     "the mpiexec of Open MPI 4 or older",
     "openmpi",
     {"OMPI_COMM_WORLD_SIZE"},
     {"orterun", "orted"}},
    {"intel-hydra",
     "the mpiexec of Intel MPI",
     "mpich",
     {"MPI_LOCALNRANKS", "I_MPI_HYDRA_UUID"},
     {"hydra_pmi_proxy"}},
    {"hydra", "MPICH's mpiexec, Hydra", "mpich", {"MPI_LOCALNRANKS"}, {"hydra_pmi_proxy"}},
    {"srun-pmix", "srun --mpi=pmix", NULL, {"SLURM_STEP_NUM_TASKS", "PMIX_RANK"}, {"slurmstepd"}},
    {"srun-pmi2", "srun --mpi=pmi2", NULL, {"SLURM_STEP_NUM_TASKS", "PMI_FD"}, {"slurmstepd"}},
    {"srun",
     "srun without --mpi=pmi2 or --mpi=pmix",
     NULL,
     {"SLURM_STEP_NUM_TASKS"},
     {"slurmstepd"}},
};

static bool is_in_environment(const struct launcher_kind *kind) {
  for (size_t i = 0; i < LENGTH(kind->variables) && kind->variables[i]; i++)
    if (!secure_getenv(kind->variables[i])) return false;
  if (kind->family) return true;
  /* A step of one task is how Slurm gives a shell or runs a serial program. */
  const char *tasks = secure_getenv("SLURM_STEP_NUM_TASKS");
  return tasks && strtol(tasks, NULL, 10) > 1;
}

/* A packager may add a suffix, as in Debian's slurmstepd-wlm. */
static bool is_daemon(const struct launcher_kind *kind, const char *path) {
  for (size_t i = 0; i < LENGTH(kind->daemons) && kind->daemons[i]; i++)
    if (text_starts_with(basename(path), kind->daemons[i])) return true;
  return false;
}

/* The first kind that the environment shows, and that has this daemon if one is given. */
static const struct launcher_kind *find_kind(const char *daemon) {
  const char *lent = secure_getenv(LENT_VARIABLE);
  for (size_t i = 0; i < LENGTH(kinds); i++) {
    const bool is_lent = lent && kinds[i].family && strstr(lent, kinds[i].family);
    if (is_in_environment(&kinds[i]) && (daemon ? is_daemon(&kinds[i], daemon) : !is_lent))
      return &kinds[i];
  }
  return NULL;
}

/* Variables are inherited, so those of several launchers may be set. The nearest daemon decides. */
struct launcher launcher_detect(void) {
  struct launcher launcher = {.kind = find_kind(NULL)};
  if (!launcher.kind) return launcher;
  for (pid_t ancestor = process_parent(process_self()); ancestor > 0;
       ancestor = process_parent(ancestor)) {
    char *executable = process_executable(ancestor);
    const struct launcher_kind *kind = executable ? find_kind(executable) : NULL;
    if (kind) {
      launcher.kind = kind;
      launcher.daemon = executable;
      break;
    }
    free(executable);
    launcher.through_rank = launcher.through_rank || process_uses_mpi(ancestor);
  }
  return launcher;
}

void launcher_free(struct launcher *launcher) { free(launcher->daemon); }

char *launcher_describe(const struct launcher *launcher) {
  if (!launcher->daemon) return text_copy(launcher->kind->title);
  return text_format("%s (%s)", launcher->kind->title, launcher->daemon);
}

static bool is_beside(const char *program, const char *daemon) {
  char *path = path_without_links(program);
  if (!path) return false;
  char *first = text_directory(path);
  char *second = text_directory(daemon);
  bool same = strcmp(first, second) == 0;
  free(second);
  free(first);
  free(path);
  return same;
}

/* The position of a word in a list, or -1. */
static int word_position(const char *list, const char *word) {
  static const char blanks[] = " \t,";
  for (int position = 0; *list; position++) {
    size_t length = strcspn(list, blanks);
    if (length == strlen(word) && strncasecmp(list, word, length) == 0) return position;
    list += length;
    list += strspn(list, blanks);
  }
  return -1;
}

/* Intel MPI speaks any protocol of srun through the library that this variable names. */
static bool intel_uses_slurm(const struct launcher *launcher, const char *started_by) {
  return !launcher->kind->family && word_position(started_by, "intel-hydra") == 0 &&
         secure_getenv("I_MPI_PMI_LIBRARY");
}

enum launcher_fit launcher_fit(const struct launcher *launcher, const struct settings *wrapper) {
  if (!wrapper->started_by) return FIT_NONE;
  if (intel_uses_slurm(launcher, wrapper->started_by)) return FIT_ABLE;
  int position = word_position(wrapper->started_by, launcher->kind->name);
  if (position != 0) return position < 0 ? FIT_NONE : FIT_ABLE;
  bool own =
      wrapper->launcher && launcher->daemon && is_beside(wrapper->launcher, launcher->daemon);
  return own ? FIT_OWN : FIT_KIND;
}
