/* Which call each thread is in. Only the thread writes its record, and the watchdog reads it at any
 * time: it may see a mixture of two calls, but not of one that has lasted. */
#ifndef TOOLS_CURRENT_CALLS_H
#define TOOLS_CURRENT_CALLS_H

#include "below_tools.h"

#include <pthread.h>

#pragma GCC visibility push(hidden)

#define NOTE(variable, value) __atomic_store_n(&(variable), value, __ATOMIC_RELAXED)
#define NOTED(variable) __atomic_load_n(&(variable), __ATOMIC_RELAXED)

enum { MOST_NUMBERS = 4, REQUEST_NOTE_BITS = 16 };

struct form {
  const char *function;
  const char *labels[MOST_NUMBERS]; /* of its ranks and tags */
  bool has_comm, waits;
};

struct noted {
  const struct form *form; /* null outside a call */
  MPI_Comm comm;
  int numbers[MOST_NUMBERS];
};

struct watched {
  struct noted call;
  uint64_t calls_begun;
  const MPI_Request *requests;
  int request_count;

  /* With `threads_lock`. The last three are the watchdog's. */
  struct watched *next;
  pthread_t thread;
  bool is_taken;
  uint64_t last_seen;
  double seen_since;
  bool is_reported;
};

extern struct watched *all_threads;
extern pthread_mutex_t threads_lock;
extern _Thread_local struct watched *own_record __attribute__((tls_model("initial-exec")));
COLD struct watched *take_record(void);

static inline struct watched *this_thread(void) {
  return LIKELY(own_record) ? own_record : take_record();
}

static inline void begin_call(struct watched *thread, const struct form *form) {
  NOTE(thread->calls_begun, NOTED(thread->calls_begun) + 1);
  NOTE(thread->call.form, form);
}

/* The call that made each request, as far as the table still has it. */
extern struct request_note {
  MPI_Request request;
  struct noted call;
} request_notes[1 << REQUEST_NOTE_BITS];

static inline struct request_note *place_of_request(MPI_Request request) {
  return &request_notes[(uint32_t)(uintptr_t)request * UINT32_C(0x9e3779b1) >>
                        (32 - REQUEST_NOTE_BITS)];
}

static inline struct noted *note_request(MPI_Request request, const struct form *form) {
  struct request_note *note = place_of_request(request);
  NOTE(note->request, request);
  NOTE(note->call.form, form);
  return &note->call;
}

/* -1 before MPI_Init has returned. */
extern _Atomic int world_rank;
/* For the caller to free. */
char *name_of_comm(MPI_Comm comm);

__typeof__(MPI_Init) watched_Init;
__typeof__(MPI_Init_thread) watched_Init_thread;
__typeof__(MPI_Comm_set_name) watched_Comm_set_name;
__typeof__(MPI_Comm_free) watched_Comm_free;

#pragma GCC visibility pop

#endif
