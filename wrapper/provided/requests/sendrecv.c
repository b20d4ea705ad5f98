/* MPI_Isendrecv as a receive and a send. The send is persistent, so that the vendor has checked its
 * arguments before the receive is posted. */
#include "../datatypes/narrow.h"
#include "../provided.h"

enum { RECEIVE, SEND, PARTS };

static void describe_null_source(struct compound *compound) {
  compound->status.MPI_SOURCE = MPI_PROC_NULL;
}

static int exchange(struct call *call, const void *sendbuf, MPI_Count sendcount,
                    MPI_Datatype sendtype, int dest, int sendtag, void *recvbuf,
                    MPI_Count recvcount, MPI_Datatype recvtype, int source, int recvtag,
                    MPI_Comm comm, MPI_Request *request) {
  static const struct compound_rules plain = {.start = leave_parts_running},
                                     from_nobody = {leave_parts_running,
                                                    .finish = describe_null_source};
  if (!request) ATTEMPT(call, raise_null_argument(call->site));
  struct compound *both =
      call_add_compound(call, source == MPI_PROC_NULL ? &from_nobody : &plain, PARTS, 0);
  if (!both) return call_end(call, call->error, NULL);
  MPI_Request *const parts = both->parts;
  ATTEMPT(call, mpi.Send_init_c(sendbuf, sendcount, sendtype, dest, sendtag, comm, &parts[SEND]));
  ATTEMPT(call, mpi.Irecv_c(recvbuf, recvcount, recvtype, source, recvtag, comm, &parts[RECEIVE]));
  /* MPICH would refuse to cancel a transfer with MPI_PROC_NULL. */
  if (source == MPI_PROC_NULL) ATTEMPT(call, mpi.Wait(&parts[RECEIVE], MPI_STATUS_IGNORE));
  ATTEMPT(call, (dest == MPI_PROC_NULL ? mpi.Request_free : mpi.Start)(&parts[SEND]));
  both->borrows_handle = dest != MPI_PROC_NULL && fits_int(sendcount);
  return call_end_compound(call, both, request);
}

static int exchange_in_place(struct call *call, void *buffer, MPI_Count count, MPI_Datatype type,
                             int dest, int sendtag, int source, int recvtag, MPI_Comm comm,
                             MPI_Request *request) {
  MPI_Count capacity = 0, size = 0;
  if (dest != MPI_PROC_NULL) ATTEMPT(call, mpi.Pack_size_c(count, type, comm, &capacity));
  void *packed = call_allocate(call, capacity, 1);
  if (capacity > 0) ATTEMPT(call, mpi.Pack_c(buffer, count, type, packed, capacity, &size, comm));
  return exchange(call, packed, size, MPI_PACKED, dest, sendtag, buffer, count, type, source,
                  recvtag, comm, request);
}

#define DEFINE_SENDRECV(suffix, Count)                                                             \
  static int isendrecv##suffix(const void *sendbuf, Count sendcount, MPI_Datatype sendtype,        \
                               int dest, int sendtag, void *recvbuf, Count recvcount,              \
                               MPI_Datatype recvtype, int source, int recvtag, MPI_Comm comm,      \
                               MPI_Request *request) {                                             \
    struct call call;                                                                              \
    call_begin(&call, ON_COMM("MPI_Isendrecv" #suffix, comm), NEW_REQUEST);                        \
    return exchange(&call, sendbuf, sendcount, sendtype, dest, sendtag, recvbuf, recvcount,        \
                    recvtype, source, recvtag, comm, request);                                     \
  }                                                                                                \
  static int isendrecv_replace##suffix(void *buffer, Count count, MPI_Datatype type, int dest,     \
                                       int sendtag, int source, int recvtag, MPI_Comm comm,        \
                                       MPI_Request *request) {                                     \
    struct call call;                                                                              \
    call_begin(&call, ON_COMM("MPI_Isendrecv_replace" #suffix, comm), NEW_REQUEST);                \
    return exchange_in_place(&call, buffer, count, type, dest, sendtag, source, recvtag, comm,     \
                             request);                                                             \
  }
DEFINE_SENDRECV(, int)
DEFINE_SENDRECV(_c, MPI_Count)

void provide_sendrecv(void) {
  PROVIDE(Isendrecv, isendrecv);
  PROVIDE(Isendrecv_c, isendrecv_c);
  PROVIDE(Isendrecv_replace, isendrecv_replace);
  PROVIDE(Isendrecv_replace_c, isendrecv_replace_c);
}
