#include "buffered_messages.h"

#include "../../objects/lineage.h"
#include "trampoline/runtime/handle_map.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/queue.h>

/* What a message takes beside its data. No MPI_BSEND_OVERHEAD that a program may know is less. */
enum { OVERHEAD = 64 };

struct message {
  struct message *next;
  uint64_t number; /* later ones have greater numbers */
  MPI_Count size;  /* with the overhead */
  MPI_Request request;
  max_align_t packed[];
};

struct load {
  MPI_Count messages, bytes;
};

struct buffer {
  struct map_entry entry;
  LIST_ENTRY(buffer) link;
  struct site owner;
  uintptr_t session;
  struct attachment attachment;
  struct message *oldest, **end;
  struct load load, lowest; /* now, and the least since all messages were tested */
};

/* Recursive, since the vendor may call an error handler. */
static pthread_mutex_t lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static struct handle_map by_owner;
static LIST_HEAD(, buffer) buffers;
static _Atomic size_t buffer_count; /* read without the lock */
static _Atomic uint64_t last_number;

static uintptr_t key_of(struct site owner) { return owner.object * (MPT_ON_TOOL + 1) + owner.kind; }

static struct buffer *find_buffer(struct site owner) {
  return (struct buffer *)map_find(&by_owner, key_of(owner));
}

bool has_buffer(struct site owner) {
  pthread_mutex_lock(&lock);
  const bool found = find_buffer(owner) != NULL;
  pthread_mutex_unlock(&lock);
  return found;
}

int add_buffer(struct site owner, struct attachment attachment) {
  const uintptr_t session =
      owner.kind == MPT_ON_COMM ? session_of((MPI_Comm)owner.object) : owner.object;
  pthread_mutex_lock(&lock);
  struct buffer *buffer = find_buffer(owner);
  if (!buffer && (buffer = malloc(sizeof *buffer))) {
    *buffer = (struct buffer){.entry.key = key_of(owner),
                              .owner = owner,
                              .session = session,
                              .attachment = attachment,
                              .end = &buffer->oldest};
    map_add(&by_owner, &buffer->entry);
    LIST_INSERT_HEAD(&buffers, buffer, link);
    buffer_count++;
  }
  pthread_mutex_unlock(&lock);
  return buffer ? MPI_SUCCESS : raise_no_memory(owner);
}

/* One that has failed has raised its error, and has left too. */
static bool drop_if_sent(struct buffer *buffer, struct message **link) {
  struct message *message = *link;
  int sent = 0;
  if (mpi.Test(&message->request, &sent, MPI_STATUS_IGNORE) == MPI_SUCCESS && !sent) return false;
  *link = message->next;
  if (!*link) buffer->end = link;
  buffer->load.messages--;
  buffer->load.bytes -= message->size;
  buffer->lowest.messages = smaller_count(buffer->lowest.messages, buffer->load.messages);
  buffer->lowest.bytes = smaller_count(buffer->lowest.bytes, buffer->load.bytes);
  free(message);
  return true;
}

static void drop_oldest_sent(struct buffer *buffer) {
  while (buffer->oldest && drop_if_sent(buffer, &buffer->oldest)) continue;
}

static void drop_all_sent(struct buffer *buffer) {
  for (struct message **link = &buffer->oldest; *link;)
    if (!drop_if_sent(buffer, link)) link = &(*link)->next;
  buffer->lowest = buffer->load;
}

static bool has_room(const struct buffer *buffer, MPI_Count size) {
  return buffer->attachment.address == MPI_BUFFER_AUTOMATIC ||
         size <= buffer->attachment.size - buffer->load.bytes;
}

/* Testing all whenever the load has doubled keeps memory flat behind a message that stays. */
static bool make_room(struct buffer *buffer, MPI_Count size) {
  drop_oldest_sent(buffer);
  if (!has_room(buffer, size) || buffer->load.messages > 2 * buffer->lowest.messages ||
      buffer->load.bytes > 2 * buffer->lowest.bytes)
    drop_all_sent(buffer);
  return has_room(buffer, size);
}

static bool starts_at_zero(MPI_Datatype datatype) {
  MPI_Count start = 0, extent = 0;
  return mpi.Type_get_true_extent_x(datatype, &start, &extent) == MPI_SUCCESS && start == 0;
}

static void post(struct call *call, struct buffer *buffer, const struct outgoing *out) {
  MPI_Count size = 0, packed = 0;
  ATTEMPT(call, mpi.Pack_size_c(out->count, out->datatype, out->comm, &size));
  if (call->error || out->dest == MPI_PROC_NULL) return;
  if (!make_room(buffer, size + OVERHEAD)) {
    call_fail(call, ABI_ERR_BUFFER,
              "the attached buffer has no room; attach a larger one, or MPI_BUFFER_AUTOMATIC");
    return;
  }
  if (size > 0 && !out->data && starts_at_zero(out->datatype)) {
    call_fail(call, ABI_ERR_BUFFER, "the data's address is null");
    return;
  }
  struct message *message = malloc(sizeof *message + (size_t)size);
  if (!message) {
    call->error = raise_no_memory(call->site);
    return;
  }
  if (size > 0)
    ATTEMPT(call, mpi.Pack_c(out->data, out->count, out->datatype, message->packed, size, &packed,
                             out->comm));
  ATTEMPT(call, mpi.Isend_c(message->packed, packed, MPI_PACKED, out->dest, out->tag, out->comm,
                            &message->request));
  if (call->error) {
    free(message);
    return;
  }
  message->next = NULL;
  message->number = ++last_number;
  message->size = size + OVERHEAD;
  *buffer->end = message;
  buffer->end = &message->next;
  buffer->load.messages++;
  buffer->load.bytes += message->size;
}

bool send_buffered(const char *function, const struct outgoing *message, int *code) {
  if (!buffer_count) return false;
  struct call call;
  call_begin(&call, ON_COMM(function, message->comm), NO_REQUEST);
  const uintptr_t session = session_of(message->comm);
  pthread_mutex_lock(&lock);
  struct buffer *buffer = find_buffer(call.site);
  if (!buffer && session) buffer = find_buffer(ON(function, MPT_ON_SESSION, session));
  if (!buffer) buffer = find_buffer(ON_NOTHING(function));
  if (buffer) post(&call, buffer, message);
  pthread_mutex_unlock(&lock);
  *code = call_end(&call, call.error, NULL);
  return buffer != NULL;
}

/* It names the owner, for the buffer may be detached meanwhile. */
struct flush {
  struct site owner;
  uint64_t last_number;
};

static bool is_flushed(const struct flush *flush) {
  pthread_mutex_lock(&lock);
  struct buffer *buffer = find_buffer(flush->owner);
  if (buffer) drop_oldest_sent(buffer);
  const bool flushed = !buffer || !buffer->oldest || buffer->oldest->number > flush->last_number;
  pthread_mutex_unlock(&lock);
  return flushed;
}

void flush_buffer(struct site owner) {
  const struct flush flush = {owner, last_number};
  while (!is_flushed(&flush)) continue;
}

static bool has_flushed(struct compound *compound) { return is_flushed(compound->state); }

int begin_flush(struct site owner, MPI_Request *request) {
  static const struct compound_rules rules = {.is_posted = has_flushed};
  struct call call;
  call_begin(&call, owner, NEW_REQUEST);
  struct compound *compound = call_add_compound(&call, &rules, 0, sizeof(struct flush));
  if (compound) *(struct flush *)compound->state = (struct flush){owner, last_number};
  return call_end_compound(&call, compound, request);
}

struct attachment remove_buffer(struct site owner) {
  struct attachment attachment = {0};
  for (bool waiting = true; waiting;) {
    flush_buffer(owner);
    pthread_mutex_lock(&lock);
    struct buffer *buffer = find_buffer(owner);
    waiting = buffer && buffer->oldest;
    if (buffer && !waiting) {
      attachment = buffer->attachment;
      map_remove(&by_owner, &buffer->entry);
      LIST_REMOVE(buffer, link);
      buffer_count--;
      free(buffer);
    }
    pthread_mutex_unlock(&lock);
  }
  return attachment;
}

/* The messages of a session's abandoned buffers, or with 0 the world model's, have one that is no
 * object's. */
void abandon_buffer(struct site owner) {
  pthread_mutex_lock(&lock);
  struct buffer *buffer = find_buffer(owner), *heir = NULL;
  if (buffer) drop_all_sent(buffer);
  if (buffer && buffer->oldest) {
    const struct site nobody = {owner.function, MPT_ON_TOOL, buffer->session};
    if (add_buffer(nobody, (struct attachment){MPI_BUFFER_AUTOMATIC, 0}) == MPI_SUCCESS)
      heir = find_buffer(nobody);
  }
  if (heir) {
    make_room(heir, 0);
    *heir->end = buffer->oldest;
    heir->end = buffer->end;
    heir->load.messages += buffer->load.messages;
    heir->load.bytes += buffer->load.bytes;
    buffer->oldest = NULL;
  }
  pthread_mutex_unlock(&lock);
  remove_buffer(owner);
}

static bool find_owner(uintptr_t session, bool with_messages, struct site *owner) {
  pthread_mutex_lock(&lock);
  const struct buffer *buffer = LIST_FIRST(&buffers);
  while (buffer && (buffer->session != session || (with_messages && !buffer->oldest)))
    buffer = LIST_NEXT(buffer, link);
  if (buffer) *owner = buffer->owner;
  pthread_mutex_unlock(&lock);
  return buffer != NULL;
}

void flush_buffers_of(uintptr_t session) {
  for (struct site owner; find_owner(session, true, &owner);) flush_buffer(owner);
}

void remove_buffers_of(uintptr_t session) {
  for (struct site owner; find_owner(session, false, &owner);) remove_buffer(owner);
}
