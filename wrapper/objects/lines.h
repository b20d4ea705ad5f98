/* A line carries our own messages to one peer, and no receive of the program can match them.
 *
 * On Open MPI it is the program's communicator with negative tags, as for that library's own
 * collectives. Elsewhere it is the hidden world. Any thread may use one. */
#ifndef WRAPPER_LINES_H
#define WRAPPER_LINES_H

#include "hidden_world.h"

#pragma GCC visibility push(hidden)

/* Does nothing for a vendor that needs none. */
void open_lines(void);

bool has_lines(MPI_Comm comm);
/* Why a communicator may have none, and the cure. */
extern const char lack_of_lines[];

struct line {
  struct comm_record *record; /* of the program's communicator */
  MPI_Comm comm;
  int rank;
};

/* It lasts as long as the call's memory, even if the program frees the communicator. */
struct line line_to(struct call *call, MPI_Comm comm, int peer);
/* Another peer of the same communicator. */
struct line line_beside(struct call *call, struct line line, MPI_Comm comm, int peer);

/* Each use has tags of its own, from 0 to tags_per_use() - 1. */
enum line_use { FOR_CHANNELS, FOR_PARTITIONS, FOR_FLAT_COLLECTIVES, FOR_LARGE_BLOCKS, LINE_USES };
int tags_per_use(void);

struct line_message {
  const void *data;
  MPI_Count count;
  MPI_Datatype type;
  enum line_use use;
  int tag;
};

enum posting { RECEIVES = 0, SENDS = 1, PERSISTS = 2, SENDS_WHEN_MATCHED = 4 };

/* Makes the request, and raises an error on the program's communicator. */
int post_on_line(struct line line, unsigned how, struct line_message message, MPI_Request *request);
/* For the code with which such a request has completed. */
void raise_from_line(struct line line, int code);
/* Lets the vendor make progress. */
void poll_line(struct line line);

#pragma GCC visibility pop

#endif
