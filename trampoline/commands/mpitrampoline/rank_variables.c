#include "rank_variables.h"

#include "../shared/parcel.h"
#include "trampoline/support/text.h"

#include <stdlib.h>
#include <string.h>

enum source { HYDRA, OPEN_MPI, SLURM, SOURCES };

static const char *const names[][SOURCES] = {
    {"PMI_RANK", "OMPI_COMM_WORLD_RANK", "SLURM_PROCID"},
    {"PMI_SIZE", "OMPI_COMM_WORLD_SIZE", "SLURM_STEP_NUM_TASKS"},
    {"MPI_LOCALRANKID", "OMPI_COMM_WORLD_LOCAL_RANK", "SLURM_LOCALID"},
    {"MPI_LOCALNRANKS", "OMPI_COMM_WORLD_LOCAL_SIZE", NULL}};

/* Slurm lists the tasks of all nodes, as in "4(x3),2". */
static char *slurm_local_size(void) {
  const char *node = getenv("SLURM_NODEID");
  char *list = getenv("SLURM_STEP_TASKS_PER_NODE");
  for (long left = node ? strtol(node, NULL, 10) : -1; list && left >= 0;) {
    const long tasks = strtol(list, &list, 10);
    left -= text_starts_with(list, "(x") ? strtol(list + strlen("(x"), NULL, 10) : 1;
    if (left < 0) return text_format("%ld", tasks);
    if ((list = strchr(list, ','))) list++;
  }
  return NULL;
}

void lend_rank_variables(const struct launcher_kind *kind) {
  const enum source source = !kind->family                        ? SLURM
                             : strcmp(kind->family, "mpich") == 0 ? HYDRA
                                                                  : OPEN_MPI;
  char *local_size = source == SLURM ? slurm_local_size() : NULL;
  for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
    const char *value = names[i][source] ? getenv(names[i][source]) : local_size;
    for (enum source other = HYDRA; value && other < SLURM; other++)
      if (other != source) set_variable(names[i][other], value);
  }
  free(local_size);
  set_variable(LENT_VARIABLE, source == SLURM   ? "mpich openmpi"
                              : source == HYDRA ? "openmpi"
                                                : "mpich");
}
