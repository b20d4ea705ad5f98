#include "current_calls.h"

#include "trampoline/support/memory.h"
#include "trampoline/support/text.h"

#include <stdlib.h>

struct watched *all_threads;
pthread_mutex_t threads_lock = PTHREAD_MUTEX_INITIALIZER;
_Thread_local struct watched *own_record;
struct request_note request_notes[1 << REQUEST_NOTE_BITS];
_Atomic int world_rank = -1;

static pthread_key_t at_thread_end;

static void give_back(void *record) {
  pthread_mutex_lock(&threads_lock);
  ((struct watched *)record)->is_taken = false;
  own_record = NULL;
  pthread_mutex_unlock(&threads_lock);
}

__attribute__((constructor)) static void create_key(void) {
  pthread_key_create(&at_thread_end, give_back);
}

struct watched *take_record(void) {
  pthread_mutex_lock(&threads_lock);
  struct watched *found = all_threads;
  while (found && found->is_taken) found = found->next;
  if (!found) {
    found = resized_or_exit(NULL, sizeof *found);
    *found = (struct watched){.next = all_threads};
    all_threads = found;
  }
  found->is_taken = true;
  found->thread = pthread_self();
  pthread_mutex_unlock(&threads_lock);
  pthread_setspecific(at_thread_end, found);
  return own_record = found;
}

static int initialized(int code) {
  int rank = -1;
  if (code == MPI_SUCCESS) BELOW_TOOLS(Comm_rank)(MPI_COMM_WORLD, &rank);
  world_rank = rank;
  return code;
}

EXPORTED int MPI_Init(int *argc, char ***argv) { return initialized(watched_Init(argc, argv)); }

EXPORTED int MPI_Init_thread(int *argc, char ***argv, int required, int *provided) {
  return initialized(watched_Init_thread(argc, argv, required, provided));
}

/* The watchdog cannot ask MPI for a name. */
static struct comm_name {
  struct comm_name *next;
  MPI_Comm comm;
  char *text;
} * comm_names;
static pthread_mutex_t names_lock = PTHREAD_MUTEX_INITIALIZER;

static struct comm_name **link_to(MPI_Comm comm) {
  struct comm_name **link = &comm_names;
  while (*link && (*link)->comm != comm) link = &(*link)->next;
  return link;
}

static void rename_comm(MPI_Comm comm, const char *text) {
  pthread_mutex_lock(&names_lock);
  struct comm_name **link = link_to(comm), *old = *link;
  if (old) {
    *link = old->next;
    free(old->text);
    free(old);
  }
  if (text) {
    struct comm_name *added = resized_or_exit(NULL, sizeof *added);
    *added = (struct comm_name){comm_names, comm, text_copy(text)};
    comm_names = added;
  }
  pthread_mutex_unlock(&names_lock);
}

EXPORTED int MPI_Comm_set_name(MPI_Comm comm, const char *name) {
  const int code = watched_Comm_set_name(comm, name);
  if (code == MPI_SUCCESS) rename_comm(comm, name);
  return code;
}

EXPORTED int MPI_Comm_free(MPI_Comm *comm) {
  if (comm) rename_comm(*comm, NULL);
  return watched_Comm_free(comm);
}

char *name_of_comm(MPI_Comm comm) {
  pthread_mutex_lock(&names_lock);
  const struct comm_name *name = *link_to(comm);
  char *text = name                     ? text_copy(name->text)
               : comm == MPI_COMM_WORLD ? text_copy("MPI_COMM_WORLD")
               : comm == MPI_COMM_SELF  ? text_copy("MPI_COMM_SELF")
                                        : text_format("communicator %p", (void *)comm);
  pthread_mutex_unlock(&names_lock);
  return text;
}
