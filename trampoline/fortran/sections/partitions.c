/* Partitioned transfers of array sections. Partitions need not have one shape, and Open MPI 5
 * misplaces those of a datatype with gaps, so MPI gets a copy. */
#include "../interposition.h"
#include "copies.h"
#include "trampoline/runtime/request_layer.h"

#include <pthread.h>

static const struct block_hooks send_hooks = {0};
static const struct block_hooks receive_hooks = {.refresh = copy_section_in,
                                                 .deliver = copy_section_out};

static struct {
  __typeof__(MPI_Pready) *Pready;
  __typeof__(MPI_Pready_range) *Pready_range;
  __typeof__(MPI_Pready_list) *Pready_list;
  __typeof__(MPI_Parrived) *Parrived;
} below;

/* MPI reports a number that is out of range. */
static bool has_partition(const struct section_copy *copy, MPI_Count partition) {
  return copy && partition >= 0 && partition < copy->partitions;
}

/* Threads may work on partitions whose holes hold each other's data, or ask about the same one. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static void move_partition(void (*move)(struct section_copy *, MPI_Count),
                           struct section_copy *copy, MPI_Count partition) {
  if (!has_partition(copy, partition)) return;
  pthread_mutex_lock(&lock);
  move(copy, partition);
  pthread_mutex_unlock(&lock);
}

static int ready(int partition, MPI_Request request) {
  move_partition(copy_partition_in, find_request_block(request, &send_hooks), partition);
  return below.Pready(partition, request);
}

static int ready_range(int low, int high, MPI_Request request) {
  struct section_copy *copy = find_request_block(request, &send_hooks);
  for (MPI_Count i = low; i <= high && has_partition(copy, i); i++)
    move_partition(copy_partition_in, copy, i);
  return below.Pready_range(low, high, request);
}

static int ready_list(int length, const int partitions[], MPI_Request request) {
  struct section_copy *copy = find_request_block(request, &send_hooks);
  for (int i = 0; copy && partitions && i < length; i++)
    move_partition(copy_partition_in, copy, partitions[i]);
  return below.Pready_list(length, partitions, request);
}

static int arrived(MPI_Request request, int partition, int *flag) {
  const int code = below.Parrived(request, partition, flag);
  if (code == MPI_SUCCESS && *flag)
    move_partition(copy_partition_out, find_request_block(request, &receive_hooks), partition);
  return code;
}

static void interpose(void) {
  INTERPOSE(Pready, ready, below.Pready);
  INTERPOSE(Pready_range, ready_range, below.Pready_range);
  INTERPOSE(Pready_list, ready_list, below.Pready_list);
  INTERPOSE(Parrived, arrived, below.Parrived);
}

void *copy_partitions(struct call *call, struct layout layout, struct contents contents,
                      enum access access) {
  const MPI_Count partitions = contents.times;
  contents.times = 1;
  struct section_copy *copy = add_section_copy(call, &layout, &contents, partitions, access,
                                               access == WRITTEN ? &receive_hooks : &send_hooks);
  if (!copy) return layout.start;
  static pthread_once_t interposed = PTHREAD_ONCE_INIT;
  pthread_once(&interposed, interpose);
  /* MPI_Parrived says yes for a request that has not been started. */
  if (access == WRITTEN) copy_section_in(copy);
  return (void *)copy->origin;
}
