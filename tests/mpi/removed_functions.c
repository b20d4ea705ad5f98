/* The functions that MPI 3.0 removed and MPI 2.0 deprecated, which old programs still call. */
#include "observing.h"

static void check_bounds(MPI_Datatype type, MPI_Aint want_lower, MPI_Aint want_upper) {
  MPI_Aint lower = -1, upper = -1, extent = -1;
  OK(MPI_Type_lb(type, &lower));
  OK(MPI_Type_ub(type, &upper));
  OK(MPI_Type_extent(type, &extent));
  CHECK_EQ(lower, want_lower);
  CHECK_EQ(upper, want_upper);
  CHECK_EQ(extent, want_upper - want_lower);
  OK(MPI_Type_free(&type));
}

static void datatypes(void) {
  int lengths[] = {1, 2, 1};
  MPI_Aint bytes[] = {-8, 4, 32}, first, second;
  MPI_Datatype type;
  OK(MPI_Address(&lengths[0], &first));
  OK(MPI_Address(&lengths[1], &second));
  CHECK_EQ(second - first, sizeof(int));
  if (OK(MPI_Type_hvector(2, 1, 16, MPI_INT, &type))) check_bounds(type, 0, 20);
  if (OK(MPI_Type_hindexed(3, lengths, bytes, MPI_INT, &type))) check_bounds(type, -8, 36);
  if (OK(MPI_Type_struct(2, lengths, bytes, (MPI_Datatype[]){MPI_CHAR, MPI_INT}, &type)))
    check_bounds(type, -8, 12);
  if (vendor_defect(is_standard_library(), "it has no MPI_LB and MPI_UB")) return;
  if (OK(MPI_Type_struct(3, lengths, bytes, (MPI_Datatype[]){MPI_LB, MPI_INT, MPI_UB}, &type)))
    check_bounds(type, -8, 32);
}

static void error_handlers(void) {
  MPI_Errhandler handler, got;
  OK(MPI_Errhandler_create(record_comm_error, &handler));
  OK(MPI_Errhandler_set(MPI_COMM_WORLD, handler));
  OK(MPI_Errhandler_get(MPI_COMM_WORLD, &got));
  CHECK(got == handler);
  OK(MPI_Errhandler_free(&got));
  OK(MPI_Errhandler_free(&handler));
  FAILS(MPI_Send(&rank, 1, MPI_INT, 9, 0, MPI_COMM_WORLD), after_handler(MPI_ERR_RANK));
  CHECK(raised.calls == 1 && raised.object == (uintptr_t)MPI_COMM_WORLD);
}

static int count_deletion(MPI_Comm comm, int keyval, void *value, void *state) {
  CHECK(comm != MPI_COMM_NULL && keyval == *(int *)value);
  ++*(int *)state;
  return MPI_SUCCESS;
}

static void attributes(void) {
  int keyval, deletions = 0, flag = 0, *value = NULL;
  MPI_Comm copy;
  OK(MPI_Attr_get(MPI_COMM_WORLD, MPI_HOST, &value, &flag));
  CHECK(flag && *value == MPI_PROC_NULL);
  OK(MPI_Keyval_create(MPI_DUP_FN, count_deletion, &keyval, &deletions));
  OK(MPI_Attr_put(MPI_COMM_WORLD, keyval, &keyval));
  OK(MPI_Comm_dup(MPI_COMM_WORLD, &copy));
  OK(MPI_Attr_get(copy, keyval, &value, &flag));
  CHECK(flag && value == &keyval);
  OK(MPI_Comm_free(&copy));
  OK(MPI_Attr_delete(MPI_COMM_WORLD, keyval));
  CHECK_EQ(deletions, 2);
  OK(MPI_Keyval_free(&keyval));
  CHECK_EQ(keyval, MPI_KEYVAL_INVALID);
}

int main(void) {
  start();
  datatypes();
  attributes();
  if (errors_return()) error_handlers();
  return finish();
}
