/* A channel is a tag of the hidden communicator that one send and one receive have to themselves.
 * The sender chooses and announces it. They pair up by communicator and tag, in the order in which
 * each side opens them. No function here waits for the other side. */
#ifndef WRAPPER_CHANNELS_H
#define WRAPPER_CHANNELS_H

#include "../../objects/communicators.h"

#pragma GCC visibility push(hidden)

/* Both ends last as long as the call's memory. `peer` is a rank in MPI_COMM_WORLD. */

/* Returns the channel. */
int open_sending_channel(struct call *call, uint64_t comm_name, int peer, int tag);

struct ticket;
struct ticket *open_receiving_channel(struct call *call, uint64_t comm_name, int peer, int tag);
/* 0 until the announcement has come. It makes progress. */
int channel_of(struct ticket *ticket);

/* Takes in the announcements that have come. */
void hear_announcements(void);

#pragma GCC visibility pop

#endif
