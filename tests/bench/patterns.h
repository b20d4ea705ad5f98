/* Times call patterns, or runs each N and 2N times inside `measured`, for callgrind. */
#ifndef TESTS_BENCH_PATTERNS_H
#define TESTS_BENCH_PATTERNS_H

#include "clock.h"

#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct pattern {
  const char *name;
  void (*run)(long repeats);
  long units, counted_repeats, timed_repeats;
};

static void measured(const struct pattern *pattern, long repeats) { pattern->run(repeats); }
/* Called through this, it keeps its name and is not inlined. */
static void (*const volatile measure)(const struct pattern *, long) = measured;

static inline void run_patterns(const char *way, const struct pattern patterns[], size_t count) {
  for (const struct pattern *p = patterns; p < patterns + count; p++) {
    p->run(p->counted_repeats);
    if (strcmp(way, "count") == 0) {
      measure(p, p->counted_repeats);
      measure(p, 2 * p->counted_repeats);
      printf("%s %ld\n", p->name, p->counted_repeats * p->units);
    } else {
      const double start = nanoseconds(CLOCK_MONOTONIC);
      p->run(p->timed_repeats);
      const double elapsed = nanoseconds(CLOCK_MONOTONIC) - start;
      printf("%s %.3f\n", p->name, elapsed / (double)(p->timed_repeats * p->units));
    }
  }
}

#endif
