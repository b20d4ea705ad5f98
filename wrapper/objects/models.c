/* A vendor starts and ends only once. So from the first session on, the program's MPI_Init and
 * MPI_Finalize only change what we answer, and the vendor ends when the process does. */
#include "models.h"

#include "final_steps.h"

#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

static struct functions below;

static _Atomic enum { LEFT_TO_VENDOR, WORLD_AHEAD, WORLD_OPEN, WORLD_ENDED } world;
static pthread_mutex_t lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static int open_sessions;
static bool expects_sessions, exiting;
static pid_t process;
static struct {
  _Atomic bool known; /* only if the vendor was started before the program's MPI_Init */
  pthread_t thread;
} main_thread;

/* The program's own exit handlers may come after ours, and end the last session. */
static int end_vendor_if_done(void) {
  const bool done = exiting && open_sessions == 0 && world != WORLD_OPEN;
  return done && mpi_is_running() ? below.Finalize() : MPI_SUCCESS;
}

static void end_at_exit(void) {
  if (getpid() != process) return; /* a forked child */
  pthread_mutex_lock(&lock);
  exiting = true;
  end_vendor_if_done();
  pthread_mutex_unlock(&lock);
}

static void take_over(void) {
  int started = 0, ended = 0, level = 0;
  below.Initialized(&started);
  below.Finalized(&ended);
  if (ended) return;
  world = started ? WORLD_OPEN : WORLD_AHEAD;
  WAKE(Initialized), WAKE(Finalized), WAKE(Is_thread_main), WAKE(Finalize), WAKE(Request_free);
  /* Any later session, or the world model, may ask for the highest level. */
  if (!started) below.Init_thread(NULL, NULL, MPI_THREAD_MULTIPLE, &level);
  process = getpid();
  /* After the vendor's own exit handlers are registered, so that ours runs first. */
  atexit(end_at_exit);
}

bool retain_vendor(void) {
  pthread_mutex_lock(&lock);
  if (world == LEFT_TO_VENDOR) take_over();
  const bool running = mpi_is_running();
  open_sessions += running;
  pthread_mutex_unlock(&lock);
  return running;
}

void release_vendor(void) {
  pthread_mutex_lock(&lock);
  if (open_sessions == 1 && world != WORLD_OPEN) complete_freed_requests(), take_final_steps();
  open_sessions--;
  end_vendor_if_done();
  pthread_mutex_unlock(&lock);
}

/* False where the call is the vendor's, to serve or to refuse. */
static bool open_world(void) {
  if (world != WORLD_AHEAD || !mpi_is_running()) return false;
  main_thread.thread = pthread_self();
  main_thread.known = true;
  world = WORLD_OPEN;
  return true;
}

static int init(int *argc, char ***argv) {
  pthread_mutex_lock(&lock);
  const int code = open_world() ? MPI_SUCCESS : below.Init(argc, argv);
  pthread_mutex_unlock(&lock);
  return code;
}

static int init_thread(int *argc, char ***argv, int required, int *provided) {
  pthread_mutex_lock(&lock);
  const int code =
      open_world() ? mpi.Query_thread(provided) : below.Init_thread(argc, argv, required, provided);
  pthread_mutex_unlock(&lock);
  return code;
}

/* A program that can start a session may start its first one after this call. */
static void take_over_if_sessions_may_follow(void) {
  pthread_mutex_lock(&lock);
  if (world == LEFT_TO_VENDOR && expects_sessions && mpi_is_running()) take_over();
  pthread_mutex_unlock(&lock);
}

static int finalize(void) {
  take_over_if_sessions_may_follow();
  if (world == LEFT_TO_VENDOR) return below.Finalize();
  if (world != WORLD_OPEN)
    return raise_error(ON_NOTHING("MPI_Finalize"), ABI_ERR_OTHER,
                       "call it once, and only after MPI_Init");
  const int deleted = delete_final_attributes();
  complete_freed_requests();
  take_final_steps();
  pthread_mutex_lock(&lock);
  world = WORLD_ENDED;
  const int code = end_vendor_if_done();
  pthread_mutex_unlock(&lock);
  return deleted != MPI_SUCCESS ? deleted : code;
}

static int answer(int code, int *flag, bool we_know, bool value) {
  if (code == MPI_SUCCESS && we_know) *flag = value;
  return code;
}

static int initialized(int *flag) {
  const int code = below.Initialized(flag);
  return answer(code, flag, world == WORLD_AHEAD, false);
}

static int finalized(int *flag) {
  const int code = below.Finalized(flag);
  return answer(code, flag, world == WORLD_AHEAD || world == WORLD_ENDED, world == WORLD_ENDED);
}

static int is_thread_main(int *flag) {
  if (!main_thread.known) return below.Is_thread_main(flag);
  return answer(below.Is_thread_main(flag), flag, true,
                pthread_equal(main_thread.thread, pthread_self()));
}

static bool program_has_sessions(void) {
  return trampoline_host.program_names && trampoline_host.program_names("mpi_session_init");
}

void share_vendor_between_models(void) {
  follow_final_attributes();
  AMEND(Init, init);
  AMEND(Init_thread, init_thread);
  AMEND_ASLEEP(Initialized, initialized);
  AMEND_ASLEEP(Finalized, finalized);
  AMEND_ASLEEP(Is_thread_main, is_thread_main);
  expects_sessions = program_has_sessions();
  keep_freed_requests(expects_sessions);
  if (expects_sessions)
    AMEND(Finalize, finalize);
  else
    AMEND_ASLEEP(Finalize, finalize);
}

/* A session that comes before MPI_Finalize leaves everything to the vendor. */
static int init_native_session(MPI_Info info, MPI_Errhandler handler, MPI_Session *session) {
  pthread_mutex_lock(&lock);
  const int code = below.Session_init(info, handler, session);
  open_sessions += code == MPI_SUCCESS;
  if (world == LEFT_TO_VENDOR && code == MPI_SUCCESS)
    expects_sessions = false, stop_keeping_requests();
  pthread_mutex_unlock(&lock);
  return code;
}

static int end_native_session(MPI_Session *session) {
  pthread_mutex_lock(&lock);
  if (open_sessions == 1 && world == WORLD_ENDED) complete_freed_requests(), take_final_steps();
  pthread_mutex_unlock(&lock);
  const int code = below.Session_finalize(session);
  pthread_mutex_lock(&lock);
  open_sessions -= code == MPI_SUCCESS;
  end_vendor_if_done();
  pthread_mutex_unlock(&lock);
  return code;
}

void keep_vendor_for_late_sessions(void) {
  if (!program_has_sessions()) return;
  share_vendor_between_models();
  AMEND(Session_init, init_native_session);
  AMEND(Session_finalize, end_native_session);
}
