/* 272 distinct reductions and error handlers, more than a wrapper could serve from fixed slots.
 * Each tells its number. */
#ifndef TESTS_MPI_DISTINCT_FUNCTIONS_H
#define TESTS_MPI_DISTINCT_FUNCTIONS_H

#include "check.h"

static _Thread_local int last_handler;

static inline void add_number(const int *in, int *inout, const int *length,
                              const MPI_Datatype *type, int number) {
  CHECK(*length == 1 && *type == MPI_INT);
  *inout = *in + number;
}

static inline void tell_number(const MPI_Comm *comm, const int *code, int number) {
  CHECK(*comm != MPI_COMM_NULL && *code == MPI_ERR_QUOTA);
  last_handler = number;
}

/* clang-format off */
#define SIXTEEN(X, high) \
  X(high##0) X(high##1) X(high##2) X(high##3) X(high##4) X(high##5) X(high##6) X(high##7) \
  X(high##8) X(high##9) X(high##a) X(high##b) X(high##c) X(high##d) X(high##e) X(high##f)
#define EVERY_NUMBER(X) \
  SIXTEEN(X, 0x0) SIXTEEN(X, 0x1) SIXTEEN(X, 0x2) SIXTEEN(X, 0x3) SIXTEEN(X, 0x4) SIXTEEN(X, 0x5) \
  SIXTEEN(X, 0x6) SIXTEEN(X, 0x7) SIXTEEN(X, 0x8) SIXTEEN(X, 0x9) SIXTEEN(X, 0xa) SIXTEEN(X, 0xb) \
  SIXTEEN(X, 0xc) SIXTEEN(X, 0xd) SIXTEEN(X, 0xe) SIXTEEN(X, 0xf) SIXTEEN(X, 0x10)
/* clang-format on */

#define DEFINE_FUNCTIONS(number)                                                                   \
  static void reduce_##number(void *in, void *inout, int *length, MPI_Datatype *type) {            \
    add_number(in, inout, length, type, number);                                                   \
  }                                                                                                \
  static void handle_##number(MPI_Comm *comm, int *code, ...) { tell_number(comm, code, number); }
#define LIST_FUNCTIONS(number) {reduce_##number, handle_##number},

EVERY_NUMBER(DEFINE_FUNCTIONS)

static const struct {
  MPI_User_function *reduction;
  MPI_Comm_errhandler_function *handler;
} distinct[] = {EVERY_NUMBER(LIST_FUNCTIONS)};

static inline bool check_operator(MPI_Op op, int number) {
  int value = 0;
  return OK(MPI_Reduce_local(&(int){1000}, &value, 1, MPI_INT, op)) &&
         CHECK_EQ(value, 1000 + number);
}

static inline bool check_handler(MPI_Errhandler handler, MPI_Comm comm, int number) {
  last_handler = -1;
  return OK(MPI_Comm_set_errhandler(comm, handler)) &&
         OK(MPI_Comm_call_errhandler(comm, MPI_ERR_QUOTA)) && CHECK_EQ(last_handler, number);
}

#endif
