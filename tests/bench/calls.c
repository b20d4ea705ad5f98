/* Call patterns on one rank.
 *   calls time    prints each pattern's nanoseconds per unit
 *   calls count   runs each N and 2N times inside `measured`, for callgrind, and prints its units
 */
#include "patterns.h"

enum { WINDOW = 64, MOST_REQUESTS = 1000000 };

static int sent = 1, received[WINDOW];
static MPI_Op addition;
static MPI_Request *requests;
static MPI_Status *statuses;

static void add(void *in, void *inout, int *length, MPI_Datatype *datatype) {
  (void)length, (void)datatype;
  *(unsigned *)inout += *(unsigned *)in;
}

static void comm_rank(long repeats) {
  while (repeats--) MPI_Comm_rank(MPI_COMM_WORLD, received);
}

static void type_size(long repeats) {
  while (repeats--) MPI_Type_size(MPI_DOUBLE, received);
}

static void allreduce(long repeats) {
  while (repeats--) MPI_Allreduce(&sent, received, 1, MPI_INT, MPI_SUM, MPI_COMM_SELF);
}

static void user_op(long repeats) {
  while (repeats--) MPI_Reduce_local(&sent, received, 1, MPI_INT, addition);
}

static void message(long repeats) {
  while (repeats--) {
    MPI_Irecv(received, 1, MPI_INT, 0, 7, MPI_COMM_WORLD, requests);
    MPI_Send(&sent, 1, MPI_INT, 0, 7, MPI_COMM_WORLD);
    MPI_Wait(requests, statuses);
  }
}

static void window(long repeats) {
  while (repeats--) {
    for (int tag = 0; tag < WINDOW; tag++)
      MPI_Irecv(&received[tag], 1, MPI_INT, 0, tag, MPI_COMM_WORLD, &requests[tag]);
    for (int tag = 0; tag < WINDOW; tag++)
      MPI_Isend(&sent, 1, MPI_INT, 0, tag, MPI_COMM_WORLD, &requests[WINDOW + tag]);
    MPI_Waitall(2 * WINDOW, requests, statuses);
  }
}

/* To MPI_PROC_NULL, because MPICH cannot hold a million real requests. */
static void send_many(long repeats, int count) {
  while (repeats--) {
    for (int i = 0; i < count; i++)
      MPI_Isend(&sent, 1, MPI_INT, MPI_PROC_NULL, 0, MPI_COMM_WORLD, &requests[i]);
    MPI_Waitall(count, requests, statuses);
  }
}
static void hundred(long repeats) { send_many(repeats, 100); }
static void ten_thousand(long repeats) { send_many(repeats, 10000); }
static void million(long repeats) { send_many(repeats, MOST_REQUESTS); }

static const struct pattern patterns[] = {
    {"comm_rank", comm_rank, 1, 10000, 4000000},
    {"type_size", type_size, 1, 10000, 4000000},
    {"allreduce", allreduce, 1, 10000, 500000},
    {"user_op", user_op, 1, 10000, 1000000},
    {"message", message, 1, 10000, 200000},
    {"window", window, 1, 200, 2000},
    {"request_of_100", hundred, 100, 100, 10000},
    {"request_of_10000", ten_thousand, 10000, 1, 100},
    {"request_of_1000000", million, MOST_REQUESTS, 1, 10},
};

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  requests = calloc(MOST_REQUESTS, sizeof(MPI_Request));
  statuses = calloc(MOST_REQUESTS, sizeof(MPI_Status));
  if (argc != 2 || !requests || !statuses) return EXIT_FAILURE;
  if (getenv("ERRORS_RETURN")) MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
  MPI_Op_create(add, 1, &addition);
  run_patterns(argv[1], patterns, sizeof patterns / sizeof *patterns);
  MPI_Op_free(&addition);
  MPI_Finalize();
  return EXIT_SUCCESS;
}
