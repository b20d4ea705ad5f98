#include "mixed.h"

#include <assert.h>
#include <stdio.h>

int main(void) {
  struct handles handles = PREDEFINED_HANDLES;
  int attribute = 42;
  MPI_Init(NULL, NULL);
  MPI_Comm_dup(MPI_COMM_SELF, &handles.copy);
  MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, MPI_COMM_NULL_DELETE_FN, &handles.keyval, NULL);
  MPI_Comm_set_attr(handles.copy, handles.keyval, &attribute);
  use_and_free(&handles);
  assert(handles.copy == MPI_COMM_NULL && handles.keyval == MPI_KEYVAL_INVALID);
  int rank = -1;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  if (rank == 0) puts("ok");
  return MPI_Finalize();
}
