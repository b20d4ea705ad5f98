/* Under a launcher that it cannot talk to, an MPI runs each rank as a job of its own. */
#include "../support/text.h"
#include "../support/variables.h"
#include "choice.h"
#include "launcher.h"
#include "settings.h"
#include "voucher.h"

#include <stdlib.h>
#include <string.h>

static bool can_start(const struct launcher *launcher, const struct settings *settings,
                      const char *family) {
  if (settings->started_by) return launcher_fit(launcher, settings) != FIT_NONE;
  /* Without a record, only a launcher of the other family is known to be wrong. */
  const char *starts = launcher->kind->family;
  return !starts || strcmp(family, "other") == 0 || strcmp(family, starts) == 0;
}

static char *mismatch_message(const struct launcher *launcher, const struct settings *settings,
                              const char *wrapper_path, const char *family) {
  char *started_by = launcher_describe(launcher);
  bool under_slurm = !launcher->kind->family;
  const char *slurm_option = !under_slurm                     ? ""
                             : strcmp(family, "openmpi") == 0 ? " or srun --mpi=pmix"
                                                              : " or srun --mpi=pmi2";
  char *message = text_format(
      "the launcher, %s, does not match the wrapper %s (%s family), so each rank would run alone. "
      "Start the job with %s%s, or set MPITRAMPOLINE_LIB to a wrapper for this launcher. "
      "MPITRAMPOLINE_CHECK_LAUNCHER=0 turns this check off",
      started_by, wrapper_path, family,
      settings->launcher ? settings->launcher : "the mpiexec of the wrapper's MPI", slurm_option);
  free(started_by);
  return message;
}

static bool is_vouched_for(const struct launcher *launcher, const char *wrapper_path) {
  struct settings vouched = {.started_by = vouched_launcher_kinds(wrapper_path)};
  bool fits = launcher_fit(launcher, &vouched) != FIT_NONE;
  settings_free(&vouched);
  return fits;
}

char *launcher_mismatch(const char *wrapper_path, const char *family) {
  const char *check = variable_value("MPITRAMPOLINE_CHECK_LAUNCHER");
  if (check && strcmp(check, "0") == 0) return NULL;
  struct launcher launcher = launcher_detect();
  char *message = NULL;
  if (launcher.kind && !launcher.through_rank && !is_vouched_for(&launcher, wrapper_path)) {
    struct settings settings = settings_of_wrapper(wrapper_path);
    if (settings.error)
      message = text_copy(settings.error);
    else if (!can_start(&launcher, &settings, family))
      message = mismatch_message(&launcher, &settings, wrapper_path, family);
    settings_free(&settings);
  }
  launcher_free(&launcher);
  return message;
}
