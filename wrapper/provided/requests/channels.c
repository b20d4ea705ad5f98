#include "channels.h"

#include "trampoline/runtime/handle_map.h"
#include "trampoline/runtime/request_layer.h"

#include <pthread.h>
#include <stdlib.h>

/* Channels are the tags from 1 to half the limit; vector_sides.c has the others. */
enum { ANNOUNCEMENTS = 0 };

struct announcement {
  uint64_t subject; /* the communicator's name and the program's tag */
  uint64_t channel;
};

/* An announcement that waits for its receive, or a receive that waits for its announcement. Those
 * of one subject and sender stand in line, and the first is in the map. */
struct ticket {
  struct map_entry entry;
  struct ticket *next, *last;
  int channel;    /* 0 while a receive waits */
  bool abandoned; /* the receive is gone, but its announcement is still due */
};

static struct handle_map lines, channels_in_use;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

/* Returns the ticket of the other sort that `ticket` pairs with, or puts it in line. */
static struct ticket *meet(struct ticket *ticket) {
  struct ticket *first = (struct ticket *)map_find(&lines, ticket->entry.key);
  if (!first) {
    ticket->last = ticket;
    map_add(&lines, &ticket->entry);
    return NULL;
  }
  if (!first->channel == !ticket->channel) {
    first->last = first->last->next = ticket;
    return NULL;
  }
  map_remove(&lines, &first->entry);
  if (first->next) {
    first->next->last = first->last;
    map_add(&lines, &first->next->entry);
  }
  return first;
}

/* Without memory, the announcement stays with the vendor for the next time. */
static bool hear_one(void) {
  MPI_Status status;
  int come = 0;
  mpi.Iprobe(MPI_ANY_SOURCE, ANNOUNCEMENTS, hidden_world, &come, &status);
  struct ticket *heard = come ? malloc(sizeof *heard) : NULL;
  if (!heard) return false;
  struct announcement announcement = {0, 0};
  mpi.Recv(&announcement, 2, MPI_UINT64_T, status.MPI_SOURCE, ANNOUNCEMENTS, hidden_world,
           MPI_STATUS_IGNORE);
  *heard = (struct ticket){{.key = mix_names(announcement.subject, (uint64_t)status.MPI_SOURCE)},
                           .channel = (int)announcement.channel};
  struct ticket *receive = meet(heard);
  if (!receive) return true;
  receive->channel = heard->channel;
  free(heard);
  if (receive->abandoned) free(receive);
  return true;
}

void hear_announcements(void) {
  pthread_mutex_lock(&lock);
  while (hear_one()) {
  }
  pthread_mutex_unlock(&lock);
}

int channel_of(struct ticket *ticket) {
  pthread_mutex_lock(&lock);
  while (!ticket->channel && hear_one()) {
  }
  const int channel = ticket->channel;
  pthread_mutex_unlock(&lock);
  return channel;
}

static void close_receiving(void *bytes) {
  struct ticket *ticket = *(struct ticket **)bytes;
  if (!ticket) return;
  const bool paired = channel_of(ticket);
  pthread_mutex_lock(&lock);
  if (paired || ticket->channel)
    free(ticket);
  else
    ticket->abandoned = true;
  pthread_mutex_unlock(&lock);
}

struct ticket *open_receiving_channel(struct call *call, uint64_t comm_name, int peer, int tag) {
  static const struct block_hooks hooks = {.discard = close_receiving};
  struct ticket **held = call_add_block(call, sizeof *held, &hooks);
  if (!held) return NULL;
  struct ticket *ticket = *held = malloc(sizeof *ticket);
  if (!ticket) {
    call->error = raise_no_memory(call->site);
    return NULL;
  }
  *ticket =
      (struct ticket){.entry.key = mix_names(mix_names(comm_name, (uint64_t)tag), (uint64_t)peer)};
  pthread_mutex_lock(&lock);
  struct ticket *heard = meet(ticket);
  if (heard) ticket->channel = heard->channel;
  pthread_mutex_unlock(&lock);
  free(heard);
  return ticket;
}

static void close_sending(void *bytes) {
  pthread_mutex_lock(&lock);
  map_remove(&channels_in_use, bytes);
  pthread_mutex_unlock(&lock);
}

/* They go round, so one is used again only long after its messages were received. */
static int take_channel(struct map_entry *entry) {
  static uintptr_t latest;
  const uintptr_t count = (uintptr_t)hidden_tag_limit / 2;
  pthread_mutex_lock(&lock);
  entry->key = 0;
  if (channels_in_use.count < count) {
    do latest = latest % count + 1;
    while (map_find(&channels_in_use, latest));
    entry->key = latest;
    map_add(&channels_in_use, entry);
  }
  pthread_mutex_unlock(&lock);
  return (int)entry->key;
}

int open_sending_channel(struct call *call, uint64_t comm_name, int peer, int tag) {
  static const struct block_hooks hooks = {.discard = close_sending};
  struct map_entry *entry = call_add_block(call, sizeof *entry, &hooks);
  const int channel = entry ? take_channel(entry) : 0;
  if (!channel) call_fail(call, ABI_ERR_OTHER, "too many partitioned sends exist; free some");
  if (!channel) return 0;

  struct call sending;
  call_begin(&sending, call->site, NEW_REQUEST);
  struct announcement *announcement = call_allocate(&sending, 1, sizeof *announcement);
  if (announcement)
    *announcement = (struct announcement){mix_names(comm_name, (uint64_t)tag), (uint64_t)channel};
  MPI_Request request = MPI_REQUEST_NULL;
  ATTEMPT(&sending,
          mpi.Isend(announcement, 2, MPI_UINT64_T, peer, ANNOUNCEMENTS, hidden_world, &request));
  call->error = call_end_unattended(&sending, sending.error, &request);
  return channel;
}
