/* A partitioned transfer. Neither side ever depends on a further call of the other, so a receive
 * posts at its start all that the sender will wait for.
 *
 * The sender's partitions are grouped into pieces, each with a message and a tag of its own. In the
 * first round the receiver does not know them yet. Then the channel carries an announcement and the
 * whole buffer, and the pieces are only previews, from copies, which nobody waits for. */
#ifndef WRAPPER_TRANSFERS_H
#define WRAPPER_TRANSFERS_H

#include "../provided.h"
#include "channels.h"

#pragma GCC visibility push(hidden)

struct announcement {
  uint64_t identity;
  int64_t bytes, piece_bytes, pieces, first_tag, has_previews;
};

/* The first member of either compound's state. */
struct transfer {
  struct line line;
  struct channel channel;
  void *buffer;
  int partitions, peer, tag;
  MPI_Count count; /* of one partition */
  MPI_Datatype type;
  MPI_Count size, extent; /* of the datatype */
  bool is_first_round;
  struct announcement announcement;
  MPI_Request announcing, whole;
};

static inline MPI_Count bytes_of(const struct transfer *transfer) {
  return transfer->partitions * transfer->count * transfer->size;
}

/* Tests a request on the line, which may be null, and keeps its error in the compound. */
bool has_finished(struct compound *compound, MPI_Request *request);
void finish_transfer(struct compound *compound);
int refuse_to_cancel(struct compound *compound);
int refuse_partition(const char *function, const struct transfer *transfer, const char *reason);

/* partitioned_sends.c */
extern const struct compound_rules send_rules;
struct compound *add_send(struct call *call, const struct transfer *transfer);
/* `count` partitions: those of the list, or without one those from `first` on. */
int mark_ready(const char *function, struct compound *compound, MPI_Count count, int first,
               const int list[]);

/* partitioned_receives.c */
extern const struct compound_rules receive_rules;
struct compound *add_receive(struct call *call, const struct transfer *transfer);
/* With the compound's lock. */
bool has_arrived(struct compound *compound, int partition);

#pragma GCC visibility pop

#endif
