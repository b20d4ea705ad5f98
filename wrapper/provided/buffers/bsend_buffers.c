/* The buffer functions of MPI 4.1. The process's buffer is the vendor's if the vendor can take it,
 * and serves the sends until a flush needs to know about them. */
#include "buffered_messages.h"

#include "../../objects/final_steps.h"
#include "../../objects/lineage.h"

#include <pthread.h>
#include <string.h>

static struct functions below;

static _Atomic bool flushes_process, vendor_has_buffer;
static struct attachment in_vendor;

static void take_over_sends(void) {
  WAKE(Bsend), WAKE(Bsend_c), WAKE(Ibsend), WAKE(Ibsend_c);
  WAKE(Comm_free), WAKE(Comm_disconnect), WAKE(Finalize), WAKE(Session_finalize);
}

static int send_now(const char *function, const struct outgoing *m) {
  int code = MPI_SUCCESS;
  if (send_buffered(function, m, &code)) return code;
  return fits_int(m->count)
             ? below.Bsend(m->data, (int)m->count, m->datatype, m->dest, m->tag, m->comm)
             : below.Bsend_c(m->data, m->count, m->datatype, m->dest, m->tag, m->comm);
}

static int start_send(struct compound *compound) {
  const struct outgoing *m = compound->state;
  int code = MPI_SUCCESS;
  if (m->dest == MPI_PROC_NULL || send_buffered("MPI_Start", m, &code)) return code;
  return below.Ibsend_c(m->data, m->count, m->datatype, m->dest, m->tag, m->comm, compound->parts);
}

static void free_holder(void *bytes) {
  MPI_Request *holder = bytes;
  if (*holder != MPI_REQUEST_NULL) mpi.Request_free(holder);
}

/* Each start chooses its buffer. A send that is never started checks the arguments, and keeps the
 * datatype and the communicator alive. */
static int prepare_send(const char *function, struct outgoing m, MPI_Request *request) {
  static const struct compound_rules rules = {.start = start_send};
  static const struct block_hooks hooks = {.discard = free_holder};
  struct call call;
  call_begin(&call, ON_COMM(function, m.comm), PERSISTENT_REQUEST);
  MPI_Request *holder = call_add_block(&call, sizeof(MPI_Request), &hooks);
  if (holder) *holder = MPI_REQUEST_NULL;
  ATTEMPT(&call, mpi.Send_init_c(m.data, m.count, m.datatype, m.dest, m.tag, m.comm, holder));
  if (m.count == 0) m.datatype = MPI_BYTE; /* Open MPI does not keep it then */
  struct compound *compound = call_add_compound(&call, &rules, 1, sizeof m);
  if (compound) *(struct outgoing *)compound->state = m;
  return call_end_compound(&call, compound, request);
}

#define MESSAGE ((struct outgoing){data, count, type, dest, tag, comm})

#define DEFINE_SENDS(suffix, Count)                                                                \
  static int bsend##suffix(const void *data, Count count, MPI_Datatype type, int dest, int tag,    \
                           MPI_Comm comm) {                                                        \
    return send_now("MPI_Bsend" #suffix, &MESSAGE);                                                \
  }                                                                                                \
  static int ibsend##suffix(const void *data, Count count, MPI_Datatype type, int dest, int tag,   \
                            MPI_Comm comm, MPI_Request *request) {                                 \
    int code = MPI_SUCCESS;                                                                        \
    if (!request || !send_buffered("MPI_Ibsend" #suffix, &MESSAGE, &code))                         \
      return below.Ibsend##suffix(data, count, type, dest, tag, comm, request);                    \
    return code ? code : mpi.Isend(NULL, 0, MPI_BYTE, MPI_PROC_NULL, 0, comm, request);            \
  }                                                                                                \
  static int bsend_init##suffix(const void *data, Count count, MPI_Datatype type, int dest,        \
                                int tag, MPI_Comm comm, MPI_Request *request) {                    \
    return prepare_send("MPI_Bsend_init" #suffix, MESSAGE, request);                               \
  }
DEFINE_SENDS(, int)
DEFINE_SENDS(_c, MPI_Count)

/* The vendor raises the error for a handle that is not valid. */
static int check_owner(struct site owner) {
  if (owner.kind == MPT_ON_COMM) return mpi.Comm_test_inter((MPI_Comm)owner.object, &(int){0});
  if (owner.kind != MPT_ON_SESSION) return MPI_SUCCESS;
  MPI_Errhandler handler = MPI_ERRHANDLER_NULL;
  const int code = mpi.Session_get_errhandler((MPI_Session)owner.object, &handler);
  return code == MPI_SUCCESS ? mpi.Errhandler_free(&handler) : code;
}

static bool is_process(struct site owner) { return owner.kind == MPT_ON_NOTHING; }

static int attach_to_vendor(struct site owner, struct attachment attachment) {
  const int code = below.Buffer_attach(attachment.address, (int)attachment.size);
  if (code != MPI_SUCCESS) return code;
  in_vendor = attachment;
  vendor_has_buffer = true;
  WAKE(Finalize), WAKE(Session_finalize);
  return flushes_process ? add_buffer(owner, attachment) : code;
}

static int attach(struct site owner, void *address, MPI_Count size) {
  const bool automatic = address == MPI_BUFFER_AUTOMATIC;
  const struct attachment attachment = {address, automatic ? 0 : size};
  const int code = check_owner(owner);
  if (code != MPI_SUCCESS) return code;
  if (is_process(owner) && !automatic && fits_int(size) && !has_buffer(owner))
    return attach_to_vendor(owner, attachment);
  if (has_buffer(owner) || (is_process(owner) && vendor_has_buffer))
    return raise_error(owner, ABI_ERR_BUFFER, "a buffer is attached already; detach it first");
  if (attachment.size < 0) return raise_error(owner, ABI_ERR_ARG, "the size is negative");
  if (!address && size > 0) return raise_error(owner, ABI_ERR_BUFFER, "the buffer is null");
  take_over_sends();
  return add_buffer(owner, attachment);
}

static int detach_from_vendor(struct attachment *attachment) {
  int size = 0;
  const int code = below.Buffer_detach((void *)&attachment->address, &size);
  attachment->size = size;
  if (code == MPI_SUCCESS) vendor_has_buffer = false;
  return code;
}

static int detach(struct site owner, void *address, MPI_Count *size) {
  int code = check_owner(owner);
  if (code != MPI_SUCCESS) return code;
  if (!address || !size) return raise_null_argument(owner);
  const bool vendor_answers = is_process(owner) && (vendor_has_buffer || !has_buffer(owner));
  struct attachment attachment = remove_buffer(owner);
  if (vendor_answers) code = detach_from_vendor(&attachment);
  if (code != MPI_SUCCESS) return code;
  memcpy(address, (void *)&attachment.address, sizeof attachment.address);
  *size = attachment.size;
  return code;
}

static int detach_small(struct site owner, void *address, int *size) {
  MPI_Count large = 0;
  const int code = detach(owner, address, size ? &large : NULL);
  if (code == MPI_SUCCESS && size) *size = fits_int(large) ? (int)large : MPI_UNDEFINED;
  return code;
}

/* From here on, the whole of the process's buffer is free for new messages. */
static int prepare_flush(struct site owner) {
  if (!is_process(owner)) return check_owner(owner);
  take_over_sends();
  flushes_process = true;
  return vendor_has_buffer ? add_buffer(owner, in_vendor) : MPI_SUCCESS;
}

/* Only by detaching can we wait for the messages that the vendor has buffered. */
static int flush_vendor(void) {
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  void *address = NULL;
  int size = 0;
  pthread_mutex_lock(&lock);
  int code = below.Buffer_detach((void *)&address, &size);
  if (code == MPI_SUCCESS) code = below.Buffer_attach(in_vendor.address, (int)in_vendor.size);
  pthread_mutex_unlock(&lock);
  return code;
}

static int flush(struct site owner) {
  const int code = prepare_flush(owner);
  if (code != MPI_SUCCESS) return code;
  flush_buffer(owner);
  return is_process(owner) && vendor_has_buffer ? flush_vendor() : code;
}

static int iflush(struct site owner, MPI_Request *request) {
  const int code = prepare_flush(owner);
  return code == MPI_SUCCESS ? begin_flush(owner, request) : code;
}

/* `site` makes the owner from the function's name. Then comes its parameter and a comma, if any. */
#define DEFINE_BUFFER(Attach, Detach, Iflush, site, ...)                                           \
  static int our_##Attach(__VA_ARGS__ void *address, int size) {                                   \
    return attach(site("MPI_" #Attach), address, size);                                            \
  }                                                                                                \
  static int our_##Attach##_c(__VA_ARGS__ void *address, MPI_Count size) {                         \
    return attach(site("MPI_" #Attach "_c"), address, size);                                       \
  }                                                                                                \
  static int our_##Detach(__VA_ARGS__ void *address, int *size) {                                  \
    return detach_small(site("MPI_" #Detach), address, size);                                      \
  }                                                                                                \
  static int our_##Detach##_c(__VA_ARGS__ void *address, MPI_Count *size) {                        \
    return detach(site("MPI_" #Detach "_c"), address, size);                                       \
  }                                                                                                \
  static int our_##Iflush(__VA_ARGS__ MPI_Request *request) {                                      \
    return iflush(site("MPI_" #Iflush), request);                                                  \
  }
#define OF_COMM(function) ON_COMM(function, comm)
#define OF_SESSION(function) ON(function, MPT_ON_SESSION, session)
DEFINE_BUFFER(Buffer_attach, Buffer_detach, Buffer_iflush, ON_NOTHING, )
DEFINE_BUFFER(Comm_attach_buffer, Comm_detach_buffer, Comm_iflush_buffer, OF_COMM, MPI_Comm comm, )
DEFINE_BUFFER(Session_attach_buffer, Session_detach_buffer, Session_iflush_buffer, OF_SESSION,
              MPI_Session session, )

static int our_Buffer_flush(void) { return flush(ON_NOTHING("MPI_Buffer_flush")); }

static int our_Comm_flush_buffer(MPI_Comm comm) { return flush(OF_COMM("MPI_Comm_flush_buffer")); }

static int our_Session_flush_buffer(MPI_Session session) {
  return flush(OF_SESSION("MPI_Session_flush_buffer"));
}

static int comm_free(MPI_Comm *comm) {
  if (comm) abandon_buffer(ON_COMM("MPI_Comm_free", *comm));
  return below.Comm_free(comm);
}

static int comm_disconnect(MPI_Comm *comm) {
  if (comm) remove_buffer(ON_COMM("MPI_Comm_disconnect", *comm));
  return below.Comm_disconnect(comm);
}

static void remove_world_buffers(void) {
  remove_buffers_of(0);
  if (vendor_has_buffer) detach_from_vendor(&(struct attachment){0});
}

static void flush_world_buffers(void) { flush_buffers_of(0); }

/* The vendor runs on if it serves sessions. */
static int finalize(void) {
  const int code = below.Finalize();
  if (mpi_is_running()) remove_world_buffers();
  return code;
}

static int session_finalize(MPI_Session *session) {
  if (!session || *session == MPI_SESSION_NULL) return below.Session_finalize(session);
  remove_buffers_of(BITS(*session));
  int initialized = 0, finalized = 0;
  mpi.Initialized(&initialized);
  mpi.Finalized(&finalized);
  if (count_sessions() == 1 && (!initialized || finalized)) remove_world_buffers();
  return below.Session_finalize(session);
}

void provide_bsend_buffers(void) {
  if (SUPPORT(Comm_attach_buffer) != MPT_UNSUPPORTED) return;
  follow_lineage();
  add_final_step(flush_world_buffers);
#define OURS(how, Name) how(Name, our_##Name)
  OURS(AMEND, Buffer_attach), OURS(AMEND, Buffer_attach_c);
  OURS(AMEND, Buffer_detach), OURS(AMEND, Buffer_detach_c);
  OURS(REPLACE, Buffer_flush), OURS(REPLACE, Buffer_iflush);
#define PROVIDE_BUFFER(Owner)                                                                      \
  OURS(REPLACE, Owner##_attach_buffer), OURS(REPLACE, Owner##_attach_buffer_c);                    \
  OURS(REPLACE, Owner##_detach_buffer), OURS(REPLACE, Owner##_detach_buffer_c);                    \
  OURS(REPLACE, Owner##_flush_buffer), OURS(REPLACE, Owner##_iflush_buffer)
  PROVIDE_BUFFER(Comm);
  PROVIDE_BUFFER(Session);
  AMEND(Bsend_init, bsend_init), AMEND(Bsend_init_c, bsend_init_c);
  AMEND_ASLEEP(Bsend, bsend), AMEND_ASLEEP(Bsend_c, bsend_c);
  AMEND_ASLEEP(Ibsend, ibsend), AMEND_ASLEEP(Ibsend_c, ibsend_c);
  AMEND_ASLEEP(Comm_free, comm_free), AMEND_ASLEEP(Comm_disconnect, comm_disconnect);
  AMEND_ASLEEP(Finalize, finalize), AMEND_ASLEEP(Session_finalize, session_finalize);
}
