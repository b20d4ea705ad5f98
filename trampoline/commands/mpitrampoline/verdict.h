/* What would become of one file under the chosen wrapper. None of its code runs. */
#ifndef TRAMPOLINE_VERDICT_H
#define TRAMPOLINE_VERDICT_H

#include <stdbool.h>

struct verdict {
  const char *interface; /* "ours", "MPICH", ...; "unknown" if that is what stands in the way */
  const char *way;       /* "wrapped", "translated" or "direct" */
  char *reason;          /* for the way; may be null */
  char *obstacle;        /* null if it can run, else the cause and the cure */
};

/* False for a file that has nothing to do with MPI, or is part of one. */
bool judge_file(const char *path, struct verdict *verdict);

#endif
