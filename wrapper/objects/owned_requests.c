#include "owned_requests.h"

#include "final_steps.h"
#include "trampoline/runtime/handle_map.h"

#include <pthread.h>

static struct functions below;

/* A file has one split collective at a time, so its memory can go when the next begins. */
struct split_collective {
  struct map_entry entry;
  struct block *blocks;
};

static struct handle_map split_collectives;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static void exchange_split_collective(MPI_File file, struct split_collective *next) {
  pthread_mutex_lock(&lock);
  struct map_entry *ended = map_find(&split_collectives, BITS(file));
  if (ended) map_remove(&split_collectives, ended);
  if (next) map_add(&split_collectives, &next->entry);
  pthread_mutex_unlock(&lock);
  if (ended) free_blocks(((struct split_collective *)ended)->blocks);
}

int call_end_on_file(struct call *call, int code, MPI_File file) {
  if (LIKELY(!call->blocks) || code != MPI_SUCCESS) return call_end(call, code, NULL);
  struct split_collective *begun = call_add_block(call, sizeof *begun, NULL);
  if (!begun) return call->error; /* the vendor is using the blocks, so they stay */
  *begun = (struct split_collective){{.key = BITS(file)}, call->blocks};
  WAKE(File_close);
  exchange_split_collective(file, begun);
  return code;
}

static int close_file(MPI_File *file) {
  if (file) exchange_split_collective(*file, NULL);
  return below.File_close(file);
}

static void wake_request_layer(void) {
#define WAKE_OWNED(Name, parameters) WAKE(Name);
  EACH_REQUEST_FUNCTION(WAKE_OWNED)
}

void own_requests(void) {
#define STACK_OWNED(Name, parameters)                                                              \
  AMEND_ASLEEP(Name, owned_##Name);                                                                \
  below_requests.Name = below.Name;
  EACH_REQUEST_FUNCTION(STACK_OWNED)
  AMEND_ASLEEP(File_close, close_file);
  add_final_step(settle_unattended_requests);
  runtime_mpi.wake_request_layer = wake_request_layer;
}
