/* How every rank comes to start through `mpitrampoline cover`, whatever its program is. */
#ifndef TRAMPOLINE_COVER_H
#define TRAMPOLINE_COVER_H

#include "command_line.h"

struct cover {
  bool is_wanted;
  /* The command to put before each program, unless the launcher does that itself. */
  char *agent;
  /* The variables that each rank must get in its place, ended by a null. */
  const char *const *variables;
};

/* It changes this process's environment. */
struct cover arrange_cover(const struct command_line *line, enum dialect dialect);

#endif
