/* A thread that looks at the others' records from time to time, so that a call reads no clock. It
 * makes no MPI call. Only a stuck thread can walk its own stack, so it is sent a signal. */
#include "watchdog.h"

#include "trampoline/support/report.h"
#include "trampoline/support/variables.h"

#include <errno.h>
#include <execinfo.h>
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define LOOK_SIGNAL (SIGRTMAX - 5)

static double patience;
static struct snapshot snapshot;
static sem_t has_looked;
/* The record and the call that the watchdog asks about. The handler takes the request. */
static struct watched *_Atomic wanted;
static _Atomic uint64_t wanted_call;

static void look_at_self(int number) {
  (void)number;
  struct watched *thread = own_record;
  if (!thread || !atomic_compare_exchange_strong(&wanted, &thread, NULL)) return;
  const int saved = errno;
  if (thread->calls_begun == wanted_call && thread->call.form) {
    snapshot.frame_count = backtrace(snapshot.frames, MOST_FRAMES);
    for (int i = 0; thread->call.form->waits && thread->requests && i < thread->request_count;
         i++) {
      if (thread->requests[i] == MPI_REQUEST_NULL) continue;
      if (snapshot.pending < MOST_LISTED_REQUESTS)
        snapshot.requests[snapshot.pending] = thread->requests[i];
      snapshot.pending++;
    }
  }
  sem_post(&has_looked);
  errno = saved;
}

/* The program's own use of the signal comes first. */
static bool take_signal(void) {
  struct sigaction action;
  sigaction(LOOK_SIGNAL, NULL, &action);
  if (action.sa_handler != SIG_DFL) return action.sa_handler == look_at_self;
  action = (struct sigaction){.sa_handler = look_at_self, .sa_flags = SA_RESTART};
  return sigaction(LOOK_SIGNAL, &action, NULL) == 0;
}

/* A thread that blocks the signal, or sleeps in the kernel, does not answer. */
static void ask_thread(struct watched *thread) {
  struct timespec deadline;
  clock_gettime(CLOCK_REALTIME, &deadline);
  deadline.tv_sec++;
  wanted_call = thread->last_seen;
  wanted = thread;
  pthread_kill(thread->thread, LOOK_SIGNAL);
  if (sem_timedwait(&has_looked, &deadline) != 0 && !atomic_exchange(&wanted, NULL))
    sem_wait(&has_looked);
}

static void report(struct watched *thread, double seconds) {
  snapshot = (struct snapshot){
      .call = {.form = NOTED(thread->call.form), .comm = NOTED(thread->call.comm)},
      .seconds = seconds};
  for (int i = 0; i < MOST_NUMBERS; i++) snapshot.call.numbers[i] = NOTED(thread->call.numbers[i]);
  if (take_signal()) ask_thread(thread);
  if (snapshot.call.form && NOTED(thread->calls_begun) == thread->last_seen)
    print_stuck_line(&snapshot);
}

static void look_at(struct watched *thread, double now) {
  const uint64_t call = NOTED(thread->calls_begun);
  if (call != thread->last_seen || !thread->is_taken || !NOTED(thread->call.form)) {
    thread->last_seen = call, thread->seen_since = now, thread->is_reported = false;
  } else if (!thread->is_reported && now - thread->seen_since >= patience) {
    thread->is_reported = true;
    report(thread, patience);
  }
}

static void *watch(void *unused) {
  const double pause = patience < 10 ? patience / 10 : 1;
  for (;;) {
    struct timespec now = {(time_t)pause, (long)((pause - (double)(time_t)pause) * 1e9)};
    nanosleep(&now, NULL);
    clock_gettime(CLOCK_MONOTONIC, &now);
    pthread_mutex_lock(&threads_lock);
    for (struct watched *thread = all_threads; thread; thread = thread->next)
      look_at(thread, (double)now.tv_sec + (double)now.tv_nsec / 1e9);
    pthread_mutex_unlock(&threads_lock);
  }
  return unused;
}

__attribute__((constructor)) static void start_watchdog(void) {
  const char *given = variable_value("MPITRAMPOLINE_STUCK");
  char *end = NULL;
  patience = given ? strtod(given, &end) : 0;
  if (!(patience >= 0.01 && patience < 1e9) || *end)
    report_fatal("MPITRAMPOLINE_STUCK is \"%s\". Set it to a number of seconds, such as 60.",
                 given ? given : "");
  backtrace(snapshot.frames, 1); /* its first call loads a library, which a handler must not */
  sem_init(&has_looked, 0, 0);
  sigset_t all, earlier;
  pthread_t watchdog;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &earlier);
  const int error = pthread_create(&watchdog, NULL, watch, NULL);
  pthread_sigmask(SIG_SETMASK, &earlier, NULL);
  if (error)
    report_fatal("MPITRAMPOLINE_STUCK cannot start its thread: %s. Unset it.", strerror(error));
  pthread_detach(watchdog);
}
