/* Send buffers that we serve. A message waits in memory of ours, so what the program attaches only
 * sets a limit, and is never touched. A buffer's owner is the object of a site: a communicator, a
 * session, or nothing for the process. */
#ifndef WRAPPER_BUFFERED_MESSAGES_H
#define WRAPPER_BUFFERED_MESSAGES_H

#include "../datatypes/narrow.h"
#include "../provided.h"

#pragma GCC visibility push(hidden)

struct attachment {
  void *address; /* or MPI_BUFFER_AUTOMATIC */
  MPI_Count size;
};

struct outgoing {
  const void *data;
  MPI_Count count;
  MPI_Datatype datatype;
  int dest, tag;
  MPI_Comm comm;
};

bool has_buffer(struct site owner);
/* It keeps a buffer that the owner has already. */
int add_buffer(struct site owner, struct attachment attachment);
/* Once its messages have left. All zeros if there is none. */
struct attachment remove_buffer(struct site owner);

/* For an owner that is being freed. Its messages leave in their own time. */
void abandon_buffer(struct site owner);

/* These wait for the messages that are there now, if any. */
void flush_buffer(struct site owner);
int begin_flush(struct site owner, MPI_Request *request);

/* For the buffers of a session and its communicators, or with 0 those of the world model. */
void flush_buffers_of(uintptr_t session);
void remove_buffers_of(uintptr_t session);

/* False, with nothing done, if no buffer of ours is the message's. */
bool send_buffered(const char *function, const struct outgoing *message, int *code);

#pragma GCC visibility pop

#endif
