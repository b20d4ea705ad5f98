#include "blocks.h"

#include <stdlib.h>

void refresh_blocks(struct block *blocks) {
  for (struct block *block = blocks; block; block = block->next)
    if (block->hooks && block->hooks->refresh) block->hooks->refresh(block->bytes);
}

void deliver_blocks(struct block *blocks, const MPI_Status *status) {
  for (struct block *block = blocks; block; block = block->next)
    if (block->hooks && block->hooks->deliver) block->hooks->deliver(block->bytes, status);
}

void free_blocks(struct block *blocks) {
  while (blocks) {
    struct block *next = blocks->next;
    if (blocks->hooks && blocks->hooks->discard) blocks->hooks->discard(blocks->bytes);
    free(blocks);
    blocks = next;
  }
}
