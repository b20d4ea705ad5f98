/* Predefined and user-defined reduction operators. */
#include "check.h"

static MPI_Datatype expected_type;

/* Not commutative: appends the digit of the higher rank. */
static void append_digit(void *in, void *inout, int *length, MPI_Datatype *type) {
  int size = 0;
  CHECK(*type == expected_type);
  OK(MPI_Type_size(*type, &size));
  for (int i = 0; i < *length * size / (int)sizeof(int); i++)
    ((int *)inout)[i] += 10 * ((int *)in)[i];
}

static void predefined(void) {
  const struct {
    MPI_Op op;
    int result;
  } cases[] = {{MPI_SUM, 9}, {MPI_PROD, 18}, {MPI_MIN, 3},  {MPI_MAX, 6}, {MPI_BAND, 2},
               {MPI_BOR, 7}, {MPI_BXOR, 5},  {MPI_LAND, 1}, {MPI_LOR, 1}, {MPI_LXOR, 0}};
  for (int i = 0; i < LENGTH(cases); i++) {
    int value = rank ? 6 : 3;
    OK(MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_INT, cases[i].op, MPI_COMM_WORLD));
    CHECK_EQ(value, cases[i].result);
  }
  struct {
    double value;
    int index;
  } mine = {1.5 - rank, rank}, best;
  OK(MPI_Allreduce(&mine, &best, 1, MPI_DOUBLE_INT, MPI_MINLOC, MPI_COMM_WORLD));
  CHECK(best.value == 0.5 && best.index == 1);
  OK(MPI_Allreduce(&mine, &best, 1, MPI_DOUBLE_INT, MPI_MAXLOC, MPI_COMM_WORLD));
  CHECK(best.value == 1.5 && best.index == 0);
}

static void user_defined(MPI_Datatype type, int count) {
  const int mine[] = {1 + rank, 3 + rank};
  int got[] = {5, 6}, commutes = 1;
  MPI_Op op;
  expected_type = type;
  OK(MPI_Op_create(append_digit, 0, &op));
  OK(MPI_Op_commutative(op, &commutes));
  CHECK(!commutes);
  OK(MPI_Reduce_local((int[]){7, 8}, got, count, type, op));
  CHECK_INTS(got, 75, 86);
  OK(MPI_Allreduce(mine, got, count, type, op, MPI_COMM_WORLD));
  CHECK_INTS(got, 12, 34);
  OK(MPI_Op_free(&op));
  CHECK(op == MPI_OP_NULL);
}

static void never_called(void *in, void *inout, int *length, MPI_Datatype *type) {
  (void)in, (void)inout, (void)length, (void)type;
  CHECK(!"an operator that took a freed one's place was called");
}

/* Rank 1 joins only when rank 0 has freed the operator and made another. */
static void freed_while_running(void) {
  int mine = 1 + rank, got = 0;
  MPI_Op op, other;
  MPI_Request request;
  expected_type = MPI_INT;
  OK(MPI_Op_create(append_digit, 0, &op));
  if (rank == 1) OK(MPI_Recv(NULL, 0, MPI_INT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE));
  OK(MPI_Iallreduce(&mine, &got, 1, MPI_INT, op, MPI_COMM_WORLD, &request));
  OK(MPI_Op_free(&op));
  OK(MPI_Op_create(never_called, 0, &other));
  if (rank == 0) OK(MPI_Send(NULL, 0, MPI_INT, 1, 0, MPI_COMM_WORLD));
  OK(MPI_Wait(&request, MPI_STATUS_IGNORE));
  CHECK_EQ(got, 12);
  OK(MPI_Op_free(&other));
}

int main(void) {
  MPI_Datatype pair;
  start();
  predefined();
  OK(MPI_Type_contiguous(2, MPI_INT, &pair));
  OK(MPI_Type_commit(&pair));
  user_defined(MPI_INT, 2);
  user_defined(pair, 1);
  OK(MPI_Type_free(&pair));
  freed_while_running();
  return finish();
}
