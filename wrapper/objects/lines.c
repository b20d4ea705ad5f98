#include "lines.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

const char lack_of_lines[] =
    "with this MPI library the communicator must lie within MPI_COMM_WORLD, and every rank must "
    "run "
    "through a wrapper. If they do and the launcher is not Hydra, set MPITRAMPOLINE_HIDDEN_COMM=1";

/* Open MPI refuses a negative tag only while this variable of its own is set. */
static bool *checks_arguments;
static pthread_mutex_t unchecked = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;

bool has_lines(MPI_Comm comm) { return checks_arguments || name_of_comm(comm); }

struct line line_beside(struct call *call, struct line line, MPI_Comm comm, int peer) {
  line.rank = checks_arguments ? peer : world_rank_of(call, comm, peer);
  return line;
}

struct line line_to(struct call *call, MPI_Comm comm, int peer) {
  const struct line line = {hold_comm(call, comm), checks_arguments ? comm : hidden_world, peer};
  if (checks_arguments) keep_comm(call, comm);
  return line_beside(call, line, comm, peer);
}

/* With only sessions there is no MPI_COMM_WORLD to ask, and this is UCX's, the least of any. */
static int open_mpi_tag_limit(void) {
  static _Atomic int limit;
  int *given = NULL, found = 0;
  if (limit) return limit;
  if (mpi_is_running()) vendor.Comm_get_attr(MPI_COMM_WORLD, MPI_TAG_UB, &given, &found);
  enum { OF_UCX = (1 << 23) - 1 };
  limit = found && *given < OF_UCX ? *given : OF_UCX;
  return limit;
}

int tags_per_use(void) {
  return checks_arguments ? open_mpi_tag_limit() / 2 / LINE_USES : hidden_tag_count / LINE_USES;
}

static int post(struct line line, unsigned how, struct line_message m, int tag,
                MPI_Request *request) {
  if (how & SENDS_WHEN_MATCHED)
    return mpi.Issend_c(m.data, m.count, m.type, line.rank, tag, line.comm, request);
  if (how & SENDS)
    return (how & PERSISTS ? mpi.Send_init_c : mpi.Isend_c)(m.data, m.count, m.type, line.rank, tag,
                                                            line.comm, request);
  return (how & PERSISTS ? mpi.Recv_init_c : mpi.Irecv_c)((void *)m.data, m.count, m.type,
                                                          line.rank, tag, line.comm, request);
}

int post_on_line(struct line line, unsigned how, struct line_message message,
                 MPI_Request *request) {
  const int tag = (int)message.use * tags_per_use() + message.tag;
  if (!checks_arguments) return raise_on_comm(line.record, post(line, how, message, tag, request));
  /* Its nonblocking collectives count down from -27, so ours are at the far end. A transport with
   * fewer bits for a tag keeps the low ones. */
  const int negative = INT32_MIN + open_mpi_tag_limit() + 2 + tag;
  pthread_mutex_lock(&unchecked);
  const bool checked = *checks_arguments;
  *checks_arguments = false;
  const int code = post(line, how, message, negative, request);
  *checks_arguments = checked;
  pthread_mutex_unlock(&unchecked);
  return code;
}

void raise_from_line(struct line line, int code) {
  if (!checks_arguments) raise_on_comm(line.record, code);
}

void poll_line(struct line line) {
  vendor.Iprobe(line.rank, 0, line.comm, &(int){0}, MPI_STATUS_IGNORE);
}

void open_lines(void) {
  const char *wish = secure_getenv("MPITRAMPOLINE_HIDDEN_COMM");
  if ((mpi.Psend_init && mpi.Gatherv_c && mpi.Bcast_init && mpi.Allgatherv_c) ||
      (wish && strcmp(wish, "0") == 0))
    return;
  if (HEADER_FAMILY == OPEN_MPI_FAMILY)
    checks_arguments = (bool *)(uintptr_t)find_vendor_symbol("ompi_mpi_param_check");
  if (!checks_arguments) prepare_hidden_world(wish && *wish);
}
