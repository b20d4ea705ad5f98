/* The MPI-1 datatype functions that are more than another name. */
#include "convert.h"

int CONVERTED(Type_extent)(abi_handle datatype, MPI_Aint *extent) {
  MPI_Aint lower = 0;
  return CONVERTED(Type_get_extent)(datatype, &lower, extent);
}

int CONVERTED(Type_lb)(abi_handle datatype, MPI_Aint *lower) {
  MPI_Aint extent = 0;
  return CONVERTED(Type_get_extent)(datatype, lower, &extent);
}

int CONVERTED(Type_ub)(abi_handle datatype, MPI_Aint *upper) {
  MPI_Aint lower = 0;
  const int code = CONVERTED(Type_get_extent)(datatype, &lower, upper);
  if (code == ABI_SUCCESS) *upper += lower;
  return code;
}
