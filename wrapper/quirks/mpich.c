/* Faults of MPICH and the libraries that derive from it. */
#include "quirks.h"

#include "../core/conclusion.h"

static struct functions below;

/* MPICH 4.0 checks the send buffer in the root's group of an intercommunicator, which sends
 * nothing. */
static const void *acceptable(const void *sendbuf, int root) {
  static const char unread;
  return root == MPI_ROOT || root == MPI_PROC_NULL ? &unread : sendbuf;
}

#define DEFINE_REDUCTIONS(suffix, count_type)                                                      \
  static int reduce##suffix(const void *in, void *out, count_type count, MPI_Datatype type,        \
                            MPI_Op op, int root, MPI_Comm comm) {                                  \
    return below.Reduce##suffix(acceptable(in, root), out, count, type, op, root, comm);           \
  }                                                                                                \
  static int ireduce##suffix(const void *in, void *out, count_type count, MPI_Datatype type,       \
                             MPI_Op op, int root, MPI_Comm comm, MPI_Request *request) {           \
    return below.Ireduce##suffix(acceptable(in, root), out, count, type, op, root, comm, request); \
  }                                                                                                \
  static int reduce_init##suffix(const void *in, void *out, count_type count, MPI_Datatype type,   \
                                 MPI_Op op, int root, MPI_Comm comm, MPI_Info info,                \
                                 MPI_Request *request) {                                           \
    return below.Reduce_init##suffix(acceptable(in, root), out, count, type, op, root, comm, info, \
                                     request);                                                     \
  }

DEFINE_REDUCTIONS(, int)
DEFINE_REDUCTIONS(_c, MPI_Count)

void accept_unread_send_buffers(void) {
  AMEND(Reduce, reduce);
  AMEND(Reduce_c, reduce_c);
  AMEND(Ireduce, ireduce);
  AMEND(Ireduce_c, ireduce_c);
  AMEND(Reduce_init, reduce_init);
  AMEND(Reduce_init_c, reduce_init_c);
}

/* MPICH 4.0 puts the segments of a node end to end, and on UCX then rounds each base down to 16
 * bytes, into the neighbor's segment. With this hint each has pages of its own. */
#define DEFINE_ALLOCATION(suffix, unit_type)                                                       \
  static int allocate##suffix(MPI_Aint size, unit_type unit, MPI_Info info, MPI_Comm comm,         \
                              void *base, MPI_Win *win) {                                          \
    MPI_Info hints;                                                                                \
    int code = info == MPI_INFO_NULL ? vendor.Info_create(&hints) : vendor.Info_dup(info, &hints); \
    if (code != MPI_SUCCESS) return code;                                                          \
    code = vendor.Info_set(hints, "alloc_shared_noncontig", "true");                               \
    if (code == MPI_SUCCESS)                                                                       \
      code = below.Win_allocate##suffix(size, unit, hints, comm, base, win);                       \
    vendor.Info_free(&hints);                                                                      \
    return code;                                                                                   \
  }

DEFINE_ALLOCATION(, int)
DEFINE_ALLOCATION(_c, MPI_Aint)

void align_allocated_windows(void) {
  AMEND(Win_allocate, allocate);
  AMEND(Win_allocate_c, allocate_c);
}

/* MPICH 4.0 has the constant, but fails an assertion when it is used. */
void withdraw_errors_abort(void) {
  define_predefined(ABI_ERRORS_ABORT, BITS(MPI_ERRHANDLER_NULL), ABI_ERRHANDLER_NULL,
                    sizeof(MPI_Errhandler));
}

/* In MPICH 5.0 and MVAPICH 4.1, a call succeeds once the program's handler has returned. */
void expect_hidden_failures(void) { handlers_hide_failure = true; }

/* Up to MPICH 5.0 it gives no status. MPICH 4.0 also frees its datatypes. */
void withdraw_sendrecv(void) {
  REPLACE(Isendrecv, NULL), REPLACE(Isendrecv_c, NULL);
  REPLACE(Isendrecv_replace, NULL), REPLACE(Isendrecv_replace_c, NULL);
}

/* Intel MPI mixes up the persistent collectives that the processes start in different orders. */
void withdraw_persistent_collectives(void) {
#define WITHDRAW(Name, parameters, arguments) REPLACE(Name, NULL);
  EACH_PERSISTENT_COLLECTIVE(WITHDRAW)
}
