/* Compiled by a release, this holds that release's values of the constants that have changed. */
#include <mpi.h>
#include <stdio.h>

int main(void) {
  int rank = 0, keyval = 0, found = 0, size = 0, decoded[8];
  void *value = NULL;
  MPI_Comm copy;
  MPI_Datatype type, old;
  MPI_Init(NULL, NULL);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_create_keyval(MPI_COMM_DUP_FN, MPI_COMM_NULL_DELETE_FN, &keyval, NULL);
  MPI_Comm_set_attr(MPI_COMM_SELF, keyval, &rank);
  MPI_Comm_dup(MPI_COMM_SELF, &copy);
  MPI_Comm_get_attr(copy, keyval, &value, &found);
  MPI_Type_create_darray(2, rank, 1, (int[]){20}, (int[]){MPI_DISTRIBUTE_CYCLIC},
                         (int[]){MPI_DISTRIBUTE_DFLT_DARG}, (int[]){2}, MPI_ORDER_C, MPI_BYTE,
                         &type);
  MPI_Type_size(type, &size);
  MPI_Type_get_contents(type, 8, 0, 1, decoded, &(MPI_Aint){0}, &old);
  if (value == &rank && size == 10 && decoded[5] == MPI_DISTRIBUTE_DFLT_DARG)
    printf("rank %d passed\n", rank);
  MPI_Type_free(&type);
  return MPI_Finalize();
}
