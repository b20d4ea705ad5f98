/* One life of each kind of object for which a wrapper may keep state. COMM has one rank. */
#ifndef TESTS_MPI_CYCLES_H
#define TESTS_MPI_CYCLES_H

#include "distinct_functions.h"

static inline void cycle_operator(MPI_Comm comm, int round) {
  int number = round % LENGTH(distinct);
  MPI_Op op;
  (void)comm;
  OK(MPI_Op_create(distinct[number].reduction, 1, &op));
  check_operator(op, number);
  OK(MPI_Op_free(&op));
}

static inline void cycle_handler(MPI_Comm comm, int round) {
  int number = round % LENGTH(distinct);
  MPI_Errhandler handler;
  OK(MPI_Comm_create_errhandler(distinct[number].handler, &handler));
  check_handler(handler, comm, number);
  OK(MPI_Errhandler_free(&handler));
  OK(MPI_Comm_set_errhandler(comm, MPI_ERRORS_RETURN));
}

static inline int note_comm_deletion(MPI_Comm comm, int keyval, void *value, void *state) {
  (void)comm, (void)value;
  *(int *)state = keyval;
  return MPI_SUCCESS;
}

static inline void cycle_keyval(MPI_Comm comm, int round) {
  int keyval, deleted = MPI_KEYVAL_INVALID;
  OK(MPI_Comm_create_keyval(MPI_COMM_DUP_FN, note_comm_deletion, &keyval, &deleted));
  if (round % 2) {
    OK(MPI_Comm_set_attr(comm, keyval, NULL));
    OK(MPI_Comm_delete_attr(comm, keyval));
    CHECK_EQ(deleted, keyval);
  }
  OK(MPI_Comm_free_keyval(&keyval));
}

/* The type has no gaps: for one that has, MPICH 4.0 on UCX leaks 64 bytes in about half its runs.
 */
static inline void cycle_datatype(MPI_Comm comm, int round) {
  const MPI_Datatype members[] = {MPI_INT, MPI_FLOAT};
  MPI_Datatype type;
  int size = 0;
  (void)comm;
  OK(MPI_Type_create_struct(2, (int[]){1, 1 + round % 8}, (MPI_Aint[]){0, 4}, members, &type));
  OK(MPI_Type_commit(&type));
  OK(MPI_Type_size(MPI_Type_fromint(MPI_Type_toint(type)), &size));
  CHECK_EQ(size, 8 + 4 * (round % 8));
  OK(MPI_Type_free(&type));
}

static inline void cycle_alltoallw(MPI_Comm comm, int round) {
  const int one = 1, at = 0;
  const MPI_Datatype type = MPI_INT;
  int got = -1, done = 0;
  MPI_Request request;
  OK(MPI_Ialltoallw(&round, &one, &at, &type, &got, &one, &at, &type, comm, &request));
  while (round % 3 == 0 && !done && OK(MPI_Test(&request, &done, MPI_STATUS_IGNORE))) {
  }
  if (round % 3 == 1) OK(MPI_Wait(&request, MPI_STATUS_IGNORE));
  if (round % 3 == 2) OK(MPI_Waitall(1, &request, MPI_STATUSES_IGNORE));
  CHECK_EQ(got, round);
}

static inline void cycle_error_class(MPI_Comm comm, int round) {
  int class = MPI_SUCCESS;
  (void)comm, (void)round;
  OK(MPI_Add_error_class(&class));
  OK(MPI_Remove_error_class(class));
}

static inline void cycle_exchange(MPI_Comm comm, int round) {
  int value = round;
  MPI_Request request;
  OK(MPI_Isendrecv_replace(&value, 1, MPI_INT, 0, 0, 0, 0, comm, &request));
  OK(MPI_Wait(&request, MPI_STATUS_IGNORE));
  CHECK_EQ(value, round);
}

static inline void cycle_persistent_collective(MPI_Comm comm, int round) {
  static _Atomic int leaks = -1;
  int sum = -1;
  MPI_Request request;
  if (leaks < 0) leaks = vendor_is("Open MPI"); /* its own takes 160 bytes for good on one rank */
  if (leaks) return;
  OK(MPI_Allreduce_init(&round, &sum, 1, MPI_INT, MPI_SUM, comm, MPI_INFO_NULL, &request));
  OK(MPI_Start(&request));
  OK(MPI_Wait(&request, MPI_STATUS_IGNORE));
  OK(MPI_Request_free(&request));
  CHECK_EQ(sum, round);
}

static inline void cycle_partitions(MPI_Comm comm, int round) {
  int out[2] = {1, round}, in[2] = {0, 0};
  MPI_Request requests[2];
  OK(MPI_Precv_init(in, 2, 1, MPI_INT, 0, 0, comm, MPI_INFO_NULL, &requests[0]));
  OK(MPI_Psend_init(out, 2, 1, MPI_INT, 0, 0, comm, MPI_INFO_NULL, &requests[1]));
  OK(MPI_Startall(2, requests));
  for (int i = 0; i < 2; i++) OK(MPI_Pready(i, requests[1]));
  OK(MPI_Waitall(2, requests, MPI_STATUSES_IGNORE));
  for (int i = 0; i < 2; i++) OK(MPI_Request_free(&requests[i]));
  CHECK_INTS(in, 1, round);
}

static inline void cycle_buffered_send(MPI_Comm comm, int round) {
  int in = -1, size;
  void *detached;
  OK(MPI_Comm_attach_buffer(comm, MPI_BUFFER_AUTOMATIC, 0));
  OK(MPI_Bsend(&round, 1, MPI_INT, 0, 0, comm));
  OK(MPI_Recv(&in, 1, MPI_INT, 0, 0, comm, MPI_STATUS_IGNORE));
  OK(MPI_Comm_detach_buffer(comm, &detached, &size));
  CHECK_EQ(in, round);
}

static const struct {
  const char *name;
  void (*run)(MPI_Comm comm, int round);
} cycles[] = {{"operators", cycle_operator},
              {"error handlers", cycle_handler},
              {"keyvals", cycle_keyval},
              {"datatypes", cycle_datatype},
              {"nonblocking alltoallw", cycle_alltoallw},
              {"error classes", cycle_error_class},
              {"exchanges", cycle_exchange},
              {"persistent collectives", cycle_persistent_collective},
              {"buffered sends", cycle_buffered_send},
              {"partitioned transfers", cycle_partitions}};

#endif
