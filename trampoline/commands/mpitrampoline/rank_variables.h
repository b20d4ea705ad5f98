/* A rank's place in the job, under the names of both families. */
#ifndef TRAMPOLINE_RANK_VARIABLES_H
#define TRAMPOLINE_RANK_VARIABLES_H

#include "trampoline/choice/launcher.h"

void lend_rank_variables(const struct launcher_kind *kind);

#endif
