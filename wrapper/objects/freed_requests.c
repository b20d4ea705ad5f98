/* After MPI_Finalize the buffer of a freed request is the program's again. Where that call does not
 * reach the vendor, we must wait for such requests ourselves, and so keep them. */
#include "models.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

static struct functions below;
static pthread_mutex_t lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static MPI_Request *kept;
static size_t count, capacity;
static _Atomic bool has_stopped;

static bool has_ended(MPI_Request request) {
  int complete = 0;
  return mpi.Request_get_status(request, &complete, MPI_STATUS_IGNORE) != MPI_SUCCESS || complete;
}

static void free_ended(void) {
  for (size_t i = 0; i < count;) {
    if (has_ended(kept[i])) {
      MPI_Request ended = kept[i];
      kept[i] = kept[--count];
      below.Request_free(&ended);
    } else {
      i++;
    }
  }
}

/* Looking only when the list is full, and then leaving half of it free, takes constant time each.
 */
static bool make_room(void) {
  if (count < capacity) return true;
  free_ended();
  if (2 * count < capacity) return true;
  MPI_Request *longer = reallocarray(kept, 2 * capacity + 16, sizeof(MPI_Request));
  if (longer) kept = longer, capacity = 2 * capacity + 16;
  return count < capacity;
}

static int free_request(MPI_Request *request) {
  if (has_stopped || !request || *request == MPI_REQUEST_NULL || has_ended(*request))
    return below.Request_free(request);
  pthread_mutex_lock(&lock);
  const bool has_room = make_room();
  if (has_room) kept[count++] = *request;
  if (has_stopped) stop_keeping_requests();
  pthread_mutex_unlock(&lock);
  if (!has_room) return raise_no_memory(ON_NOTHING("MPI_Request_free"));
  *request = MPI_REQUEST_NULL;
  return MPI_SUCCESS;
}

void stop_keeping_requests(void) {
  pthread_mutex_lock(&lock);
  has_stopped = true;
  while (count > 0) below.Request_free(&kept[--count]);
  pthread_mutex_unlock(&lock);
}

void complete_freed_requests(void) {
  /* A late sender cannot be told from none, so the wait has no limit. */
  enum { SILENT_SECONDS = 10 };
  bool has_told = false;
  pthread_mutex_lock(&lock);
  for (const double began = count ? mpi.Wtime() : 0; count > 0; free_ended()) {
    if (has_told || mpi.Wtime() - began < SILENT_SECONDS) continue;
    fprintf(stderr,
            "mpitrampoline: the end of MPI is waiting for freed requests (%zu). Cancel a receive "
            "that nothing will match before you free it\n",
            count);
    has_told = true;
  }
  pthread_mutex_unlock(&lock);
}

void keep_freed_requests(bool from_the_start) {
  if (from_the_start)
    AMEND(Request_free, free_request);
  else
    AMEND_ASLEEP(Request_free, free_request);
}
