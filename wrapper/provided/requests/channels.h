/* The tags of a partitioned transfer. Any thread may call these, and none sends a message. */
#ifndef WRAPPER_CHANNELS_H
#define WRAPPER_CHANNELS_H

#include "../../objects/lines.h"
#include "trampoline/runtime/handle_map.h"

#pragma GCC visibility push(hidden)

/* Both ends get the same one, since they pair up by communicator and tag in the order of their
 * calls. There are fewer tags than identities, so the receiver compares the identity. */
struct channel {
  uint64_t identity;
  int tag;
};

struct channel open_channel(struct call *call, struct line line, bool sends, int program_tag);

/* Marks a key as in use, until it is given up. False if it is so already. */
bool claim_key(struct map_entry *claim, uint64_t key);
/* Does nothing if the claim is not held. */
void give_up_key(struct map_entry *claim);

/* Tags FOR_PARTITIONS that no other send of this process has. */
struct tag_range {
  int first, count;
  int holders;
  struct tag_range *previous, *next;
};

/* It has fewer tags than wanted if they are scarce. Both hold it as long as the call's memory. */
struct tag_range *take_tags(struct call *call, int wanted);
void hold_tags(struct call *call, struct tag_range *range);

#pragma GCC visibility pop

#endif
