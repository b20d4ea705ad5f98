/* An error without an object goes to MPI_COMM_SELF's handler, or to MPI_COMM_WORLD's if only that
 * is set. For a program of another MPI's interface, MPI_COMM_WORLD's comes first. */
#include "observing.h"

enum handler { FATAL, RETURN, RECORD, HANDLERS };
static MPI_Errhandler handlers[HANDLERS];

static int absent_key(void) {
  MPI_Info info;
  OK(MPI_Info_create(&info));
  const int code = MPI_Info_delete(info, "absent");
  OK(MPI_Info_free(&info));
  return code;
}

static int null_datatype(void) { return MPI_Type_size(MPI_DATATYPE_NULL, &(int){0}); }
static int null_comm(void) { return MPI_Comm_size(MPI_COMM_NULL, &(int){0}); }
static int null_window(void) { return MPI_Win_fence(0, MPI_WIN_NULL); }
static int null_request(void) { return MPI_Start(&(MPI_Request){MPI_REQUEST_NULL}); }
static int of_the_wrapper(void) { return MPI_Get_version(NULL, NULL); }

/* `code` has come from a call whose error belongs to `comm`, which has this handler. */
static void check_raised(int code, int class, MPI_Comm comm, enum handler handler) {
  const struct raised seen = take_raised();
  if (handler == RETURN) {
    FAILS(code, class);
    CHECK_EQ(seen.calls, 0);
  } else if (CHECK_EQ(seen.calls, 1)) {
    FAILS(seen.code, class);
    CHECK(seen.object == (uintptr_t)comm);
  }
}

static void check_handler_of(MPI_Comm comm, enum handler handler) {
  MPI_Errhandler got;
  OK(MPI_Comm_get_errhandler(comm, &got));
  CHECK(got == handlers[handler]);
  OK(MPI_Errhandler_free(&got));
}

static void errors_of_its_own(MPI_Comm comm, enum handler handler) {
  MPI_Comm copy;
  check_handler_of(comm, handler);
  OK(MPI_Comm_dup(comm, &copy));
  check_handler_of(copy, handler);
  if (handler != FATAL) {
    check_raised(MPI_Send(&rank, 1, MPI_INT, 9, 0, comm), MPI_ERR_RANK, comm, handler);
    check_raised(MPI_Send(&rank, 1, MPI_INT, 9, 0, copy), MPI_ERR_RANK, copy, handler);
    MPI_Comm_call_errhandler(comm, MPI_ERR_COMM);
    check_raised(MPI_ERR_COMM, MPI_ERR_COMM, comm, handler);
  }
  OK(MPI_Comm_free(&copy));
}

static void with_handlers(enum handler on_world, enum handler on_self) {
  static const struct {
    int (*call)(void);
    int class;
  } mistakes[] = {{absent_key, MPI_ERR_INFO_NOKEY}, {null_datatype, MPI_ERR_TYPE},
                  {null_comm, MPI_ERR_COMM},        {null_window, MPI_ERR_WIN},
                  {null_request, MPI_ERR_REQUEST},  {of_the_wrapper, MPI_ERR_ARG}};
  OK(MPI_Comm_set_errhandler(MPI_COMM_WORLD, handlers[on_world]));
  OK(MPI_Comm_set_errhandler(MPI_COMM_SELF, handlers[on_self]));
  const bool to_world = on_self == FATAL || (WORLD_FIRST && on_world != FATAL);
  const int before = failed_checks;
  for (int i = 0; i < LENGTH(mistakes); i++)
    check_raised(mistakes[i].call(), mistakes[i].class, to_world ? MPI_COMM_WORLD : MPI_COMM_SELF,
                 to_world ? on_world : on_self);
  errors_of_its_own(MPI_COMM_WORLD, on_world);
  errors_of_its_own(MPI_COMM_SELF, on_self);
  if (failed_checks > before) fprintf(stderr, "with the handlers %d and %d\n", on_world, on_self);
}

int main(void) {
  MPI_Init(NULL, NULL);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  /* Each rank begins with one of the two alone. */
  OK(MPI_Comm_set_errhandler(rank ? MPI_COMM_WORLD : MPI_COMM_SELF, MPI_ERRORS_RETURN));
  FAILS(absent_key(), MPI_ERR_INFO_NOKEY);

  handlers[FATAL] = MPI_ERRORS_ARE_FATAL;
  handlers[RETURN] = MPI_ERRORS_RETURN;
  OK(MPI_Comm_create_errhandler(record_comm_error, &handlers[RECORD]));
  for (int round = 0; round < 2; round++)
    for (int pair = 1; pair < HANDLERS * HANDLERS; pair++)
      with_handlers((enum handler)(pair / HANDLERS), (enum handler)(pair % HANDLERS));
  OK(MPI_Errhandler_free(&handlers[RECORD]));
  return finish();
}
