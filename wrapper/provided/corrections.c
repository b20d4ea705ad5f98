/* Where a library that has the function breaks a rule of MPI 5.0. */
#include "provided.h"

#include <stdio.h>

static struct {
  NATIVE(Comm_get_name);
  NATIVE(Type_get_name);
  NATIVE(Win_get_name);
  NATIVE(Info_free);
  NATIVE(Request_get_status);
  NATIVE(Reduce);
  NATIVE(Reduce_c);
  NATIVE(Ireduce);
  NATIVE(Ireduce_c);
  NATIVE(Reduce_init);
  NATIVE(Reduce_init_c);
} native;

/* Null handles have had names since MPI 4.1. */
static int give_name(const char *function, const char *text, char *name, int *length) {
  if (!name || !length) return raise_null_argument(ON_NOTHING(function));
  *length = snprintf(name, MPI_MAX_OBJECT_NAME, "%s", text);
  return MPI_SUCCESS;
}

static int comm_get_name(MPI_Comm comm, char *name, int *length) {
  if (comm == MPI_COMM_NULL) return give_name("MPI_Comm_get_name", "MPI_COMM_NULL", name, length);
  return native.Comm_get_name(comm, name, length);
}

/* MPICH gives a datatype that it lacks this name too, and mpi4py finds such types by it. */
static int type_get_name(MPI_Datatype type, char *name, int *length) {
  if (type == MPI_DATATYPE_NULL || is_datatype_marker(type))
    return give_name("MPI_Type_get_name", "MPI_DATATYPE_NULL", name, length);
  return native.Type_get_name(type, name, length);
}

static int win_get_name(MPI_Win win, char *name, int *length) {
  if (win == MPI_WIN_NULL) return give_name("MPI_Win_get_name", "MPI_WIN_NULL", name, length);
  return native.Win_get_name(win, name, length);
}

static int info_free(MPI_Info *info) {
  if (info && *info == MPI_INFO_ENV)
    return raise_error(ON_NOTHING("MPI_Info_free"), ABI_ERR_INFO, "MPI_INFO_ENV cannot be freed");
  return native.Info_free(info);
}

/* Open MPI leaves MPI_ERROR out of this empty status, where MPICH's test suite reads it. */
static int request_get_status(MPI_Request request, int *flag, MPI_Status *status) {
  const int code = native.Request_get_status(request, flag, status);
  if (code == MPI_SUCCESS && request == MPI_REQUEST_NULL && status != MPI_STATUS_IGNORE)
    status->MPI_ERROR = MPI_SUCCESS;
  return code;
}

/* MPICH 4.0 checks the send buffer in the root's group of an intercommunicator, which sends
 * nothing. */
static const void *acceptable(const void *sendbuf, int root) {
  static const char unread;
  return root == MPI_ROOT || root == MPI_PROC_NULL ? &unread : sendbuf;
}

#define DEFINE_REDUCTIONS(suffix, count_type)                                                      \
  static int reduce##suffix(const void *in, void *out, count_type count, MPI_Datatype type,        \
                            MPI_Op op, int root, MPI_Comm comm) {                                  \
    return native.Reduce##suffix(acceptable(in, root), out, count, type, op, root, comm);          \
  }                                                                                                \
  static int ireduce##suffix(const void *in, void *out, count_type count, MPI_Datatype type,       \
                             MPI_Op op, int root, MPI_Comm comm, MPI_Request *request) {           \
    return native.Ireduce##suffix(acceptable(in, root), out, count, type, op, root, comm,          \
                                  request);                                                        \
  }                                                                                                \
  static int reduce_init##suffix(const void *in, void *out, count_type count, MPI_Datatype type,   \
                                 MPI_Op op, int root, MPI_Comm comm, MPI_Info info,                \
                                 MPI_Request *request) {                                           \
    return native.Reduce_init##suffix(acceptable(in, root), out, count, type, op, root, comm,      \
                                      info, request);                                              \
  }

DEFINE_REDUCTIONS(, int)
DEFINE_REDUCTIONS(_c, MPI_Count)

void provide_corrections(void) {
  INTERCEPT(Info_free, info_free);
  INTERCEPT(Request_get_status, request_get_status);
  INTERCEPT(Type_get_name, type_get_name);
  if (vendor_knows_mpi_4_1) return;
  INTERCEPT(Comm_get_name, comm_get_name);
  INTERCEPT(Win_get_name, win_get_name);

  /* The fault came with the large-count functions; no other vendor pays for the test. */
  if (!vendor.Reduce_c) return;
  INTERCEPT(Reduce, reduce);
  INTERCEPT(Reduce_c, reduce_c);
  INTERCEPT(Ireduce, ireduce);
  INTERCEPT(Ireduce_c, ireduce_c);
  INTERCEPT(Reduce_init, reduce_init);
  INTERCEPT(Reduce_init_c, reduce_init_c);
}
