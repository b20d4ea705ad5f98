#include "../vendor.h"

void provide_functions(void) {}

MPI_Info real_info(MPI_Info info) { return info; }

int large_datatype(MPI_Count count, MPI_Datatype element, MPI_Datatype *result) {
  (void)count, (void)element, (void)result;
  return MPI_ERR_COUNT;
}
