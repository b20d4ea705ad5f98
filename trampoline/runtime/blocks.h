/* A block is memory that a call or a request holds, and what must happen to it.
 *
 * A list of blocks has one owner, first the call that made it and then perhaps its request, and
 * only the owner runs the hooks or frees it. Hooks run newest block first, in the thread that
 * starts, completes or frees the operation, which need not be the one that made the block. They
 * may call MPI, but not on their own request: a compound's lock is held around `deliver`. */
#ifndef RUNTIME_BLOCKS_H
#define RUNTIME_BLOCKS_H

#include "runtime.h"

#pragma GCC visibility push(hidden)

/* Each function may be null, and gets the block's bytes. */
struct block_hooks {
  /* Before each start of a persistent request. */
  void (*refresh)(void *bytes);
  /* Once the operation has ended, well or not. `status` is null unless a request has ended. */
  void (*deliver)(void *bytes, const MPI_Status *status);
  void (*discard)(void *bytes);
  bool has_own_handle; /* the request never shares one with others that were complete at once */
  bool needs_waiting;  /* `deliver` writes the program's data, so the request must not be freed */
  bool ends_with_call; /* a request that the call makes does not need the block */
};

struct block {
  struct block *next;
  const struct block_hooks *hooks; /* may be null */
  max_align_t bytes[];
};

void refresh_blocks(struct block *blocks);
void deliver_blocks(struct block *blocks, const MPI_Status *status);
void free_blocks(struct block *blocks);

#pragma GCC visibility pop

#endif
