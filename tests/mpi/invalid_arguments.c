/* Invalid values stay invalid: none turns into a vendor's wildcard or constant. */
#include "check.h"
#include <limits.h>

static const int negatives[] = {-1, -2, -3, -4, -5, -6, -7, -8, -100, MPI_UNDEFINED, INT_MIN};

static void negative_ranks(int value) {
  int data = 0, flag;
  if (value != MPI_PROC_NULL)
    FAILS(MPI_Send(&data, 1, MPI_INT, value, 0, MPI_COMM_WORLD), MPI_ERR_RANK);
  if (value != MPI_PROC_NULL && value != MPI_ANY_SOURCE)
    FAILS(MPI_Iprobe(value, 0, MPI_COMM_WORLD, &flag, MPI_STATUS_IGNORE), MPI_ERR_RANK);
  FAILS(MPI_Bcast(&data, 1, MPI_INT, value, MPI_COMM_WORLD), MPI_ERR_ROOT);
}

static void negative_tags(int value) {
  int data = 0, flag;
  FAILS(MPI_Send(&data, 1, MPI_INT, peer, value, MPI_COMM_WORLD), MPI_ERR_TAG);
  if (value != MPI_ANY_TAG)
    FAILS(MPI_Iprobe(MPI_ANY_SOURCE, value, MPI_COMM_WORLD, &flag, MPI_STATUS_IGNORE), MPI_ERR_TAG);
}

static void null_handles(void) {
  int data = 0, result;
  FAILS(MPI_Comm_size(MPI_COMM_NULL, &result), MPI_ERR_COMM);
  FAILS(MPI_Group_size(MPI_GROUP_NULL, &result), MPI_ERR_GROUP);
  FAILS(MPI_Send(&data, 1, MPI_DATATYPE_NULL, peer, 0, MPI_COMM_WORLD), MPI_ERR_TYPE);
  FAILS(MPI_Allreduce(&data, &result, 1, MPI_INT, MPI_OP_NULL, MPI_COMM_WORLD), MPI_ERR_OP);
  FAILS(MPI_Win_fence(0, MPI_WIN_NULL), MPI_ERR_WIN);
}

/* The vendor reports these; the wrapper must not go through the pointer first. */
static void null_outputs(void) {
  CHECK(MPI_Comm_rank(MPI_COMM_WORLD, NULL) != MPI_SUCCESS);
  CHECK(MPI_Comm_dup(MPI_COMM_WORLD, NULL) != MPI_SUCCESS);
  CHECK(MPI_Comm_compare(MPI_COMM_WORLD, MPI_COMM_SELF, NULL) != MPI_SUCCESS);
  CHECK(MPI_Type_contiguous(1, MPI_INT, NULL) != MPI_SUCCESS);

  CHECK(MPI_Wait(NULL, MPI_STATUS_IGNORE) != MPI_SUCCESS);
  CHECK(MPI_Waitall(1, NULL, MPI_STATUSES_IGNORE) != MPI_SUCCESS);
}

static void out_of_range(void) {
  int data = 0;
  MPI_Request request = MPI_REQUEST_NULL;
  MPI_Datatype type = MPI_INT;
  MPI_Comm comm = MPI_COMM_WORLD;
  FAILS(MPI_Send(&data, 1, MPI_INT, 2, 0, MPI_COMM_WORLD), MPI_ERR_RANK);
  FAILS(MPI_Send(&data, -1, MPI_INT, peer, 0, MPI_COMM_WORLD), MPI_ERR_COUNT);
  CHECK(MPI_Waitall(-1, &request, MPI_STATUSES_IGNORE) != MPI_SUCCESS);
  CHECK(MPI_Type_create_struct(-1, &data, (MPI_Aint[]){0}, &type, &(MPI_Datatype){0}) !=
        MPI_SUCCESS);
  FAILS(MPI_Type_free(&type), MPI_ERR_TYPE);
  CHECK(type == MPI_INT);
  FAILS(MPI_Comm_free(&comm), MPI_ERR_COMM);
  CHECK(comm == MPI_COMM_WORLD);
}

/* Each of these is a valid order to some vendor, and none is in the standard ABI. */
static void foreign_constants(void) {
  const int orders[] = {0, 1, 56, 57}, size = 4, part = 2, first = 0;
  if (vendor_defect(vendor_is("Open MPI"), "MPI_Type_create_subarray accepts any order")) return;
  for (int i = 0; i < LENGTH(orders); i++) {
    MPI_Datatype type;
    FAILS(MPI_Type_create_subarray(1, &size, &part, &first, orders[i], MPI_INT, &type),
          MPI_ERR_ARG);
  }
}

int main(void) {
  start();
  for (int i = 0; i < LENGTH(negatives); i++) {
    negative_ranks(negatives[i]);
    negative_tags(negatives[i]);
  }
  null_handles();
  null_outputs();
  out_of_range();
  foreign_constants();
  return finish();
}
