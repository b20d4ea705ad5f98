/* first_error WAY: while all error handlers are fatal the wrapper converts no error code, so here
 * each way of getting an error back is the first thing that a program does. The classes are ones
 * that the vendors number differently from the standard. */
#include "../mpi/check.h"

#include <signal.h>

static int handled;

static void note_error(MPI_Comm *comm, int *code, ...) {
  (void)comm;
  handled = class_of(*code);
}

static int bad_reduction(MPI_Comm comm) {
  int in = 0, out = 0;
  return MPI_Allreduce(&in, &out, 1, MPI_INT, MPI_OP_NULL, comm);
}

static int truncation(MPI_Comm comm) {
  int two[2] = {0}, one = 0;
  MPI_Request request;
  OK(MPI_Irecv(&one, 1, MPI_INT, peer, 0, comm, &request));
  OK(MPI_Send(two, 2, MPI_INT, peer, 0, comm));
  return MPI_Wait(&request, MPI_STATUS_IGNORE);
}

static void return_errors(void) {
  OK(MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN));
  FAILS(bad_reduction(MPI_COMM_WORLD), MPI_ERR_OP);
  FAILS(truncation(MPI_COMM_WORLD), MPI_ERR_TRUNCATE);
}

static void own_handler(void) {
  MPI_Errhandler handler;
  OK(MPI_Comm_create_errhandler(note_error, &handler));
  OK(MPI_Comm_set_errhandler(MPI_COMM_SELF, handler));
  bad_reduction(MPI_COMM_SELF);
  CHECK_EQ(handled, MPI_ERR_OP);
  OK(MPI_Errhandler_free(&handler));
}

static void window(void) {
  MPI_Win win;
  void *base;
  OK(MPI_Win_allocate(8, 1, MPI_INFO_NULL, MPI_COMM_WORLD, &base, &win));
  OK(MPI_Win_set_errhandler(win, MPI_ERRORS_RETURN));
  FAILS(MPI_Put(&rank, 1, MPI_INT, peer, -1, 1, MPI_INT, win), MPI_ERR_DISP);
  OK(MPI_Win_free(&win));
}

static void file(void) {
  MPI_File opened;
  FAILS(MPI_File_open(MPI_COMM_SELF, "no/such/file", MPI_MODE_RDONLY, MPI_INFO_NULL, &opened),
        MPI_ERR_NO_SUCH_FILE);
}

static void session(void) {
  MPI_Session opened;
  MPI_Group group;
  MPI_Comm comm;
  OK(MPI_Session_init(MPI_INFO_NULL, MPI_ERRORS_RETURN, &opened));
  OK(MPI_Group_from_session_pset(opened, "mpi://WORLD", &group));
  OK(MPI_Comm_create_from_group(group, "first", MPI_INFO_NULL, MPI_ERRORS_RETURN, &comm));
  FAILS(bad_reduction(comm), MPI_ERR_OP);
  OK(MPI_Comm_free(&comm));
  OK(MPI_Group_free(&group));
  OK(MPI_Session_finalize(&opened));
}

static void report_crash(int number) {
  (void)number;
  (void)!write(STDERR_FILENO, "crashed\n", strlen("crashed\n"));
  _exit(EXIT_FAILURE);
}

static void prepare_to_fail(void) {
  CHECK(freopen(rank ? "rank-1.log" : "rank-0.log", "w", stderr));
  setbuf(stderr, NULL);
  signal(SIGSEGV, report_crash), signal(SIGBUS, report_crash), signal(SIGABRT, report_crash);
  fputs("about to fail\n", stderr);
}

/* These two end the job, and the script reads what was said. */
static void fatal(void) {
  prepare_to_fail();
  bad_reduction(MPI_COMM_WORLD);
  fputs("went on\n", stderr);
}

static void missing_datatype(void) {
  prepare_to_fail();
  MPI_Type_size(MPI_COMPLEX4, &(int){0});
  fputs("went on\n", stderr);
}

/* With the launcher's option for it. */
static void initial_handler(void) { FAILS(truncation(MPI_COMM_WORLD), MPI_ERR_TRUNCATE); }

int main(int argc, char **argv) {
#define WAY(function)                                                                              \
  { #function, function }
  static const struct {
    const char *name;
    void (*run)(void);
  } ways[] = {WAY(return_errors), WAY(own_handler), WAY(window),           WAY(file),
              WAY(session),       WAY(fatal),       WAY(missing_datatype), WAY(initial_handler)};
  MPI_Init(&argc, &argv);
  OK(MPI_Comm_rank(MPI_COMM_WORLD, &rank));
  peer = 1 - rank;
  CHECK(is_direct() || strcmp(argv[argc - 1], "initial_handler") == 0);
  /* What is converted on the way in and out, before the change. */
  MPI_Request requests[2];
  MPI_Status status;
  int sum = rank, got = -1, size = 0;
  memset(requests, 0xff, sizeof requests);
  OK(MPI_Allreduce(MPI_IN_PLACE, &sum, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD));
  OK(MPI_Irecv(&got, 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &requests[0]));
  OK(MPI_Ibarrier(MPI_COMM_SELF, &requests[1]));
  OK(MPI_Send(&sum, 1, MPI_INT, peer, 4, MPI_COMM_WORLD));
  OK(MPI_Wait(&requests[0], &status));
  OK(MPI_Wait(&requests[1], MPI_STATUS_IGNORE));
  CHECK(got == 1 && status.MPI_SOURCE == peer && status.MPI_TAG == 4);
  CHECK(requests[0] == MPI_REQUEST_NULL && requests[1] == MPI_REQUEST_NULL);
  OK(MPI_Recv(&got, 1, MPI_INT, MPI_PROC_NULL, 0, MPI_COMM_WORLD, &status));
  OK(MPI_Type_size(MPI_DOUBLE, &size));
  CHECK(status.MPI_SOURCE == MPI_PROC_NULL && size == sizeof(double));

  int tried = 0;
  for (int i = 0; i < LENGTH(ways); i++)
    if (argc == 2 && strcmp(argv[1], ways[i].name) == 0) ways[i].run(), tried++;
  CHECK_EQ(tried, 1);
  return finish();
}
