/* Keeps the converted arrays of a nonblocking or persistent call until its request is freed.
 *
 * The first such call puts watchers in front of the vendor's functions that free requests, so other
 * programs pay nothing. A watcher takes the blocks out before the vendor runs, because another
 * thread may get the same handle the moment it is freed. Finished requests may share one handle;
 * their blocks then go together, which is safe because all are finished. */
#include "call.h"

#include <pthread.h>
#include <stdlib.h>

enum { BUCKET_BITS = 12 };

static struct block *buckets[1 << BUCKET_BITS];
static _Atomic size_t kept;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static struct block **bucket_of(MPI_Request request) {
  return &buckets[(uint32_t)BITS(request) * UINT32_C(2654435761) >> (32 - BUCKET_BITS)];
}

static void move_block(struct block **from, struct block **to) {
  struct block *block = *from;
  *from = block->next;
  block->next = *to;
  *to = block;
}

void free_blocks(struct block *blocks) {
  while (blocks) {
    struct block *next = blocks->next;
    free(blocks);
    blocks = next;
  }
}

static struct block *take_blocks(int count, const MPI_Request requests[]) {
  struct block *taken = NULL;
  if (!kept || !requests) return NULL;
  pthread_mutex_lock(&lock);
  for (int i = 0; i < count; i++) {
    for (struct block **link = bucket_of(requests[i]); *link;) {
      if ((*link)->request != requests[i]) {
        link = &(*link)->next;
        continue;
      }
      (*link)->position = i;
      move_block(link, &taken);
      kept--;
    }
  }
  pthread_mutex_unlock(&lock);
  return taken;
}

static void settle_blocks(struct block *taken, const MPI_Request requests[]) {
  if (!taken) return;
  struct block *done = NULL;
  pthread_mutex_lock(&lock);
  while (taken) {
    const bool freed = requests[taken->position] == MPI_REQUEST_NULL;
    kept += !freed;
    move_block(&taken, freed ? &done : bucket_of(taken->request));
  }
  pthread_mutex_unlock(&lock);
  free_blocks(done);
}

/* Each function with its number of requests, parameters and arguments. */
#define EACH_WATCHED(X)                                                                            \
  X(Request_free, 1, (MPI_Request * r), (r))                                                       \
  X(Wait, 1, (MPI_Request * r, MPI_Status * s), (r, s))                                            \
  X(Test, 1, (MPI_Request * r, int *f, MPI_Status *s), (r, f, s))                                  \
  X(Waitall, n, (int n, MPI_Request *r, MPI_Status *s), (n, r, s))                                 \
  X(Testall, n, (int n, MPI_Request *r, int *f, MPI_Status *s), (n, r, f, s))                      \
  X(Waitany, n, (int n, MPI_Request *r, int *i, MPI_Status *s), (n, r, i, s))                      \
  X(Testany, n, (int n, MPI_Request *r, int *i, int *f, MPI_Status *s), (n, r, i, f, s))           \
  X(Waitsome, n, (int n, MPI_Request *r, int *m, int *i, MPI_Status *s), (n, r, m, i, s))          \
  X(Testsome, n, (int n, MPI_Request *r, int *m, int *i, MPI_Status *s), (n, r, m, i, s))

#define WATCHER(Name, count, parameters, arguments)                                                \
  static int(*unwatched_##Name) parameters;                                                        \
  static int watch_##Name parameters {                                                             \
    struct block *taken = take_blocks(count, r);                                                   \
    const int code = unwatched_##Name arguments;                                                   \
    settle_blocks(taken, r);                                                                       \
    return code;                                                                                   \
  }
EACH_WATCHED(WATCHER)

#define INSTALL(Name, count, parameters, arguments)                                                \
  unwatched_##Name = vendor.Name;                                                                  \
  vendor.Name = watch_##Name;

void keep_until_freed(struct block *blocks, MPI_Request request) {
  pthread_mutex_lock(&lock);
  if (!unwatched_Wait) {
    EACH_WATCHED(INSTALL)
  }
  while (blocks) {
    blocks->request = request;
    move_block(&blocks, bucket_of(request));
    kept++;
  }
  pthread_mutex_unlock(&lock);
}
