/* The profile of a job. Its ranks add to one in a file, and not by messages: a rank that does not
 * profile would leave a collective waiting, and could take a message for the program's. */
#ifndef TOOLS_SUMMARY_H
#define TOOLS_SUMMARY_H

#include "tallies.h"

#include <stdio.h>

#pragma GCC visibility push(hidden)

struct spread {
  int64_t least, total, greatest;
};

struct summary {
  int ranks, job_size;
  struct spread run, in_mpi; /* nanoseconds */
  struct row {
    struct spread calls, bytes, time;
  } of[MOST_FUNCTIONS];
};

/* profile_output.c */
void print_table(const struct summary *summary, FILE *output);
void print_json(const struct summary *summary, FILE *output);

#pragma GCC visibility pop

#endif
