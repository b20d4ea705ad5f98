#include "tallies.h"

#include "trampoline/support/memory.h"

#include <pthread.h>
#include <string.h>

_Thread_local struct tallies *own_tallies;
_Atomic unsigned type_commits;

static struct tallies *all;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_key_t at_thread_end;

static void give_back(void *tallies) {
  pthread_mutex_lock(&lock);
  ((struct tallies *)tallies)->is_taken = false;
  own_tallies = NULL;
  pthread_mutex_unlock(&lock);
}

__attribute__((constructor)) static void create_key(void) {
  pthread_key_create(&at_thread_end, give_back);
}

struct tallies *take_tallies(void) {
  pthread_mutex_lock(&lock);
  struct tallies *found = all;
  while (found && found->is_taken) found = found->next;
  if (!found) {
    found = memset(resized_or_exit(NULL, sizeof *found), 0, sizeof *found);
    found->next = all;
    all = found;
  }
  found->is_taken = true;
  pthread_mutex_unlock(&lock);
  pthread_setspecific(at_thread_end, found);
  return own_tallies = found;
}

void sum_tallies(struct tally sums[MOST_FUNCTIONS]) {
  memset(sums, 0, MOST_FUNCTIONS * sizeof *sums);
  pthread_mutex_lock(&lock);
  for (const struct tallies *thread = all; thread; thread = thread->next)
    for (int i = 0; i < MOST_FUNCTIONS; i++) {
      sums[i].calls += thread->of[i].calls;
      sums[i].bytes += thread->of[i].bytes;
      sums[i].nanoseconds += thread->of[i].nanoseconds;
    }
  pthread_mutex_unlock(&lock);
}

MPI_Count cache_size(struct cached_size *cached, MPI_Datatype type) {
  *cached = (struct cached_size){type, type_commits, 0};
  if (type != MPI_DATATYPE_NULL) BELOW_TOOLS(Type_size_c)(type, &cached->size);
  return cached->size;
}

EXPORTED int MPI_Type_commit(MPI_Datatype *type) {
  type_commits++;
  return watched_Type_commit(type);
}

EXPORTED int MPI_Type_dup(MPI_Datatype type, MPI_Datatype *copy) {
  const int code = watched_Type_dup(type, copy);
  type_commits++;
  return code;
}

int64_t bytes_of_blocks(struct tallies *thread, int blocks, const void *counts, size_t count_size,
                        const MPI_Datatype types[], bool has_many_types) {
  int64_t bytes = 0;
  for (int i = 0; i < blocks; i++) {
    const MPI_Count count =
        count_size == sizeof(int) ? ((const int *)counts)[i] : ((const MPI_Count *)counts)[i];
    bytes += bytes_of(thread, count, types[has_many_types ? i : 0]);
  }
  return bytes;
}

static bool is_inter(MPI_Comm comm) {
  int inter = 0;
  BELOW_TOOLS(Comm_test_inter)(comm, &inter);
  return inter;
}

static int rank_in(MPI_Comm comm) {
  int rank = 0;
  BELOW_TOOLS(Comm_rank)(comm, &rank);
  return rank;
}

int number_of_group(MPI_Comm comm) {
  int size = 0;
  BELOW_TOOLS(Comm_size)(comm, &size);
  return size;
}

int number_of_peers(MPI_Comm comm) {
  int size = 0;
  if (!is_inter(comm)) return number_of_group(comm);
  BELOW_TOOLS(Comm_remote_size)(comm, &size);
  return size;
}

int number_of_destinations(MPI_Comm comm) {
  int topology = MPI_UNDEFINED, count = 0, unused = 0;
  BELOW_TOOLS(Topo_test)(comm, &topology);
  if (topology == MPI_CART) BELOW_TOOLS(Cartdim_get)(comm, &count), count *= 2;
  if (topology == MPI_GRAPH) BELOW_TOOLS(Graph_neighbors_count)(comm, rank_in(comm), &count);
  if (topology == MPI_DIST_GRAPH)
    BELOW_TOOLS(Dist_graph_neighbors_count)(comm, &unused, &count, &unused);
  return count;
}

bool am_root(MPI_Comm comm, int root) {
  return root == MPI_ROOT || (root == rank_in(comm) && !is_inter(comm));
}
