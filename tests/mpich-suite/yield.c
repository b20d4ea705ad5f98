/* Preloaded into every job on MPICH, whose ranks otherwise spin through their whole time slice
 * while the rank that they wait for has no core. */
#include <dlfcn.h>
#include <pthread.h>
#include <sched.h>
#include <sys/epoll.h>
#include <unistd.h>

unsigned ucp_worker_progress(void *worker);

static unsigned (*ucx_progress)(void *worker);

/* RTLD_NEXT would not find a UCX that was opened with RTLD_LOCAL. */
static void find_ucx_progress(void) {
  *(void **)&ucx_progress = dlsym(dlopen("libucp.so.0", RTLD_LAZY), "ucp_worker_progress");
}

unsigned ucp_worker_progress(void *worker) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, find_ucx_progress);
  unsigned events = ucx_progress(worker);
  if (events == 0) sched_yield();
  return events;
}

/* Libfabric polls its sockets so. */
int epoll_wait(int epoll, struct epoll_event *events, int room, int timeout) {
  const int count = epoll_pwait(epoll, events, room, timeout, NULL);
  if (count == 0 && timeout == 0) sched_yield();
  return count;
}

/* MPICH's launcher gives each rank a session, and Linux schedules sessions apart: a rank would
 * yield to other programs rather than to its peers. A process group serves the launcher as well. */
pid_t setsid(void) { return setpgid(0, 0) == 0 ? getpid() : -1; }
