/* The launcher that started this process, and how well a wrapper suits it. */
#ifndef TRAMPOLINE_LAUNCHER_H
#define TRAMPOLINE_LAUNCHER_H

#include <stdbool.h>

/* The families whose variables for a rank were set by us, and say nothing of the launcher. */
#define LENT_VARIABLE "MPITRAMPOLINE_INTERNAL_LENT"

struct launcher_kind {
  const char *name;  /* as in a wrapper's started_by */
  const char *title; /* for messages */
  /* The family of wrappers that it starts. Null for srun, which belongs to no MPI. */
  const char *family;
  const char *variables[2]; /* it sets these in each rank */
  const char *daemons[2];   /* the name of an ancestor of each rank starts with one of these */
};

struct launcher {
  const struct launcher_kind *kind; /* null if no launcher started a job here */
  char *daemon;                     /* path of the ancestor, or null where it is hidden */
  bool through_rank;                /* an MPI process stands between it and this process */
};

struct launcher launcher_detect(void);
void launcher_free(struct launcher *launcher);
/* "Hydra (/usr/bin/hydra_pmi_proxy)" */
char *launcher_describe(const struct launcher *launcher);

enum launcher_fit {
  FIT_NONE,
  FIT_ABLE, /* its started_by lists the kind */
  FIT_KIND, /* and first, as the kind of its own launcher */
  FIT_OWN   /* which is installed in the daemon's directory */
};

struct settings;
enum launcher_fit launcher_fit(const struct launcher *launcher, const struct settings *wrapper);

#endif
