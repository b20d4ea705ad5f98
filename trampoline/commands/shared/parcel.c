#include "parcel.h"

#include "trampoline/support/memory.h"
#include "trampoline/support/text.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define PACKED "OMPI_MPITRAMPOLINE_PACKED_"
/* Only a rank that has inherited the launcher's environment has it. */
#define INHERITED "MPITRAMPOLINE_INTERNAL_INHERITED"

void set_variable(const char *name, const char *value) {
  if ((value ? setenv(name, value, 1) : unsetenv(name)) != 0)
    err(EXIT_FAILURE, "cannot set %s", name);
}

static bool belongs_to_host_or_launcher(const char *variable) {
  static const char *const starts[] = {"HOSTNAME=",
                                       "HOST=",
                                       "HOSTTYPE=",
                                       "DISPLAY=",
                                       "XAUTHORITY=",
                                       "PWD=",
                                       "OLDPWD=",
                                       "SHLVL=",
                                       "_=",
                                       "SSH_",
                                       "XDG_RUNTIME_DIR=",
                                       "XDG_SESSION_",
                                       "DBUS_SESSION_",
                                       "KRB5CCNAME=",
                                       "OMPI_",
                                       "OPAL_",
                                       "ORTE_",
                                       "PRTE_",
                                       "PMIX_",
                                       "PMI_",
                                       "HFI_NO_BACKTRACE=",
                                       "IPATH_NO_BACKTRACE=",
                                       "SLURM_",
                                       "SLURMD_",
                                       "PBS_",
                                       "LSB_",
                                       "MPI_LOCAL",
                                       INHERITED,
                                       NULL};
  return text_starts_with_any(variable, starts);
}

/* setenv moves the array, but leaves its strings. */
static char **environment_copy(void) {
  size_t count = 0;
  while (environ[count]) count++;
  const size_t size = (count + 1) * sizeof *environ;
  return memcpy(resized_or_exit(NULL, size), environ, size);
}

void pack_environment(bool (*is_given)(const char *name, void *context), void *context) {
  char **variables = environment_copy();
  for (char **variable = variables; *variable; variable++) {
    const char *equals = strchr(*variable, '=');
    if (!equals || belongs_to_host_or_launcher(*variable)) continue;
    char *name = text_format(PACKED "%.*s", (int)(equals - *variable), *variable);
    if (!is_given(name + strlen(PACKED), context)) set_variable(name, equals + 1);
    free(name);
  }
  free(variables);
  set_variable(INHERITED, "1");
}

void unpack_environment(void) {
  const bool is_inherited = getenv(INHERITED);
  char **variables = environment_copy();
  for (char **variable = variables; *variable; variable++) {
    if (!text_starts_with(*variable, PACKED)) continue;
    const size_t length = strcspn(*variable, "=");
    char *name = text_format("%.*s", (int)length, *variable);
    if (!is_inherited && name[strlen(PACKED)])
      set_variable(name + strlen(PACKED), *variable + length + 1);
    set_variable(name, NULL);
    free(name);
  }
  free(variables);
  set_variable(INHERITED, NULL);
}
