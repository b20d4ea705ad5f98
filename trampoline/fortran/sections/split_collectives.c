/* A split collective has no request, so its file keeps the copy of a section. A file has at most
 * one such operation at a time. */
#include "../interposition.h"
#include "../registry.h"
#include "copies.h"

#include <pthread.h>

static struct registry blocks_by_file;

typedef int end_function(MPI_File file, void *buffer, MPI_Status *status);

static int end_split(end_function *below, MPI_File file, void *buffer, MPI_Status *status) {
  struct block *block = registry_take(&blocks_by_file, (intptr_t)file);
  const struct section_copy *copy = block ? (void *)block->bytes : NULL;
  if (copy) buffer = (void *)copy->origin;
  const int code = below(file, buffer, status);
  deliver_blocks(block, NULL);
  free_blocks(block);
  return code;
}

#define EACH_END_FUNCTION(X)                                                                       \
  X(File_read_all_end)                                                                             \
  X(File_read_at_all_end)                                                                          \
  X(File_read_ordered_end) X(File_write_all_end) X(File_write_at_all_end) X(File_write_ordered_end)

#define DEFINE_FRONT(Name)                                                                         \
  static end_function *below_##Name;                                                               \
  static int front_##Name(MPI_File file, void *buffer, MPI_Status *status) {                       \
    return end_split(below_##Name, file, buffer, status);                                          \
  }
EACH_END_FUNCTION(DEFINE_FRONT)

static void interpose(void) {
#define INTERPOSE_FRONT(Name) INTERPOSE(Name, front_##Name, below_##Name);
  EACH_END_FUNCTION(INTERPOSE_FRONT)
}

int keep_until_split_end(struct call *call, int code, MPI_File file) {
  struct block *block = call->blocks;
  if (!block || code != MPI_SUCCESS) return code;
  static pthread_once_t interposed = PTHREAD_ONCE_INIT;
  pthread_once(&interposed, interpose);
  call->blocks = NULL;
  /* One that is still there belongs to a file that was closed with its operation unfinished. */
  free_blocks(registry_take(&blocks_by_file, (intptr_t)file));
  /* Without memory the copy stays for good, since MPI is using it. */
  if (!registry_add(&blocks_by_file, (intptr_t)file, block)) fail_for_memory(call);
  return call->error;
}
