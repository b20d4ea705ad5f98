/* c2f/f2c and toint/fromint agree, round-trip, and give the standard's predefined integers. */
#include "check.h"

#define ROUND_TRIP(Kind, handle)                                                                   \
  (CHECK(MPI_##Kind##_f2c(MPI_##Kind##_c2f(handle)) == (handle)),                                  \
   CHECK(MPI_##Kind##_fromint(MPI_##Kind##_toint(handle)) == (handle)),                            \
   CHECK_EQ(MPI_##Kind##_c2f(handle), MPI_##Kind##_toint(handle)))
#define PREDEFINED(Kind, handle, value)                                                            \
  (ROUND_TRIP(Kind, handle), CHECK_EQ(MPI_##Kind##_toint(handle), value))

/* The standard reserves 0 to 4095 for predefined handles. */
#define CREATED(Kind, handle)                                                                      \
  (ROUND_TRIP(Kind, handle), CHECK((unsigned)MPI_##Kind##_toint(handle) > 4095))

static void predefined(void) {
  PREDEFINED(Op, MPI_OP_NULL, 32);
  PREDEFINED(Op, MPI_SUM, 33);
  PREDEFINED(Op, MPI_NO_OP, 61);
  PREDEFINED(Comm, MPI_COMM_NULL, 256);
  PREDEFINED(Comm, MPI_COMM_WORLD, 257);
  PREDEFINED(Comm, MPI_COMM_SELF, 258);
  PREDEFINED(Group, MPI_GROUP_NULL, 264);
  PREDEFINED(Group, MPI_GROUP_EMPTY, 265);
  PREDEFINED(Win, MPI_WIN_NULL, 272);
  PREDEFINED(File, MPI_FILE_NULL, 280);
  PREDEFINED(Session, MPI_SESSION_NULL, 288);
  PREDEFINED(Message, MPI_MESSAGE_NULL, 296);
  PREDEFINED(Message, MPI_MESSAGE_NO_PROC, 297);
  PREDEFINED(Info, MPI_INFO_NULL, 304);
  PREDEFINED(Info, MPI_INFO_ENV, 305);
  PREDEFINED(Errhandler, MPI_ERRHANDLER_NULL, 320);
  PREDEFINED(Errhandler, MPI_ERRORS_ARE_FATAL, 321);
  PREDEFINED(Errhandler, MPI_ERRORS_ABORT, 322);
  PREDEFINED(Errhandler, MPI_ERRORS_RETURN, 323);
  PREDEFINED(Request, MPI_REQUEST_NULL, 384);
  PREDEFINED(Type, MPI_DATATYPE_NULL, 512);
  PREDEFINED(Type, MPI_INT, 521);
  PREDEFINED(Type, MPI_DOUBLE_INT, 553);
  PREDEFINED(Type, MPI_INTEGER16, 737);
}

static void do_nothing(void *in, void *inout, int *length, MPI_Datatype *type) {
  (void)in, (void)inout, (void)length, (void)type;
}

static void ignore_error(MPI_Comm *comm, int *code, ...) { (void)comm, (void)code; }

/* Makes a handle over junk, and frees it by way of its integer. */
#define MAKE_AND_FREE(Handle, Kind, release, constructor)                                          \
  do {                                                                                             \
    Handle made;                                                                                   \
    memset(&made, 0xAA, sizeof(Handle));                                                           \
    OK(constructor);                                                                               \
    CREATED(Kind, made);                                                                           \
    made = MPI_##Kind##_f2c(MPI_##Kind##_c2f(made));                                               \
    OK(release(&made));                                                                            \
  } while (0)

static int drain(MPI_Message *message) {
  return MPI_Mrecv(NULL, 0, MPI_INT, message, MPI_STATUS_IGNORE);
}

static void created(void) {
  MPI_Request send;
  void *base;
  MAKE_AND_FREE(MPI_Comm, Comm, MPI_Comm_free, MPI_Comm_dup(MPI_COMM_WORLD, &made));
  MAKE_AND_FREE(MPI_Group, Group, MPI_Group_free, MPI_Comm_group(MPI_COMM_WORLD, &made));
  MAKE_AND_FREE(MPI_Datatype, Type, MPI_Type_free, MPI_Type_dup(MPI_INT, &made));
  MAKE_AND_FREE(MPI_Op, Op, MPI_Op_free, MPI_Op_create(do_nothing, 1, &made));
  MAKE_AND_FREE(MPI_Info, Info, MPI_Info_free, MPI_Info_create(&made));
  MAKE_AND_FREE(MPI_Errhandler, Errhandler, MPI_Errhandler_free,
                MPI_Comm_create_errhandler(ignore_error, &made));
  MAKE_AND_FREE(MPI_Win, Win, MPI_Win_free,
                MPI_Win_allocate(8, 1, MPI_INFO_NULL, MPI_COMM_WORLD, &base, &made));
  MAKE_AND_FREE(
      MPI_File, File, MPI_File_close,
      MPI_File_open(MPI_COMM_WORLD, "file", MPI_MODE_CREATE | MPI_MODE_RDWR, MPI_INFO_NULL, &made));
  MAKE_AND_FREE(MPI_Request, Request, MPI_Request_free,
                MPI_Recv_init(NULL, 0, MPI_INT, peer, 0, MPI_COMM_WORLD, &made));
  OK(MPI_Isend(NULL, 0, MPI_INT, peer, 0, MPI_COMM_WORLD, &send));
  CREATED(Request, send);
  MAKE_AND_FREE(MPI_Message, Message, drain,
                MPI_Mprobe(peer, 0, MPI_COMM_WORLD, &made, MPI_STATUS_IGNORE));
  OK(MPI_Wait(&send, MPI_STATUS_IGNORE));
}

/* Open MPI's own integers count up through the reserved range. */
static void many_created(void) {
  static MPI_Datatype types[5000];
  for (int i = 0; i < LENGTH(types); i++) OK(MPI_Type_contiguous(i, MPI_BYTE, &types[i]));
  for (int i = 0; i < LENGTH(types) && failed_checks == 0; i++) CREATED(Type, types[i]);
  for (int i = 0; i < LENGTH(types); i++) OK(MPI_Type_free(&types[i]));
}

int main(void) {
  start();
  predefined();
  created();
  many_created();
  return finish();
}
