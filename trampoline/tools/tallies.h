/* The profile's counts. Each thread adds to its own, with no lock; they are read in MPI_Finalize,
 * when no other thread is in MPI. One that ends leaves its tallies to the next. */
#ifndef TOOLS_TALLIES_H
#define TOOLS_TALLIES_H

#include "below_tools.h"

#include <time.h>

#pragma GCC visibility push(hidden)

enum { MOST_FUNCTIONS = 768, CACHED_SIZES = 64 };

/* Generated, and ended by a null. */
extern const char *const profiled_names[];

struct tally {
  int64_t calls, bytes, nanoseconds;
};

struct tallies {
  struct tally of[MOST_FUNCTIONS];
  struct cached_size {
    MPI_Datatype type;
    unsigned commits;
    MPI_Count size;
  } sizes[CACHED_SIZES];
  struct tallies *next;
  bool is_taken;
};

extern _Thread_local struct tallies *own_tallies __attribute__((tls_model("initial-exec")));
COLD struct tallies *take_tallies(void);
/* The sum over all threads. */
void sum_tallies(struct tally sums[MOST_FUNCTIONS]);

static inline int64_t nanoseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}

static inline struct tallies *add_call(int function, int64_t began) {
  const int64_t taken = nanoseconds() - began;
  struct tallies *thread = LIKELY(own_tallies) ? own_tallies : take_tallies();
  thread->of[function].calls++;
  thread->of[function].nanoseconds += taken;
  return thread;
}

/* A handle can come to mean another datatype only through a commit or a duplication. */
extern _Atomic unsigned type_commits;
COLD MPI_Count cache_size(struct cached_size *cached, MPI_Datatype type);

static inline int64_t bytes_of(struct tallies *thread, MPI_Count count, MPI_Datatype type) {
  if (count <= 0) return 0;
  struct cached_size *cached =
      &thread->sizes[(uint32_t)(uintptr_t)type * UINT32_C(0x9e3779b1) >> 26];
  return count * (LIKELY(cached->type == type && cached->commits == type_commits)
                      ? cached->size
                      : cache_size(cached, type));
}

/* The counts are ints or MPI_Counts, as `count_size` says. */
int64_t bytes_of_blocks(struct tallies *thread, int blocks, const void *counts, size_t count_size,
                        const MPI_Datatype types[], bool has_many_types);
int number_of_group(MPI_Comm comm);
int number_of_peers(MPI_Comm comm);
int number_of_destinations(MPI_Comm comm);
bool am_root(MPI_Comm comm, int root);

__typeof__(MPI_Finalize) watched_Finalize;
__typeof__(MPI_Type_commit) watched_Type_commit;
__typeof__(MPI_Type_dup) watched_Type_dup;

#pragma GCC visibility pop

#endif
