/* What the watchdog has learnt of a stuck thread, and the line that says so. */
#ifndef TOOLS_WATCHDOG_H
#define TOOLS_WATCHDOG_H

#include "current_calls.h"

#pragma GCC visibility push(hidden)

enum { MOST_FRAMES = 128, MOST_LISTED_REQUESTS = 4 };

struct snapshot {
  struct noted call;
  double seconds;
  int frame_count, pending;
  void *frames[MOST_FRAMES];
  MPI_Request requests[MOST_LISTED_REQUESTS];
};

/* stuck_line.c */
void print_stuck_line(const struct snapshot *snapshot);

#pragma GCC visibility pop

#endif
