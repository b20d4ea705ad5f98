/* The C functions that our Fortran procedures call and the standard ABI does not have. */
#include "trampoline/loader/dargs.h"

#include <string.h>

int PMPI_Status_f2f08(const MPI_Fint *from, MPI_F08_status *to) {
  memmove(to, from, sizeof *to);
  return MPI_SUCCESS;
}

int PMPI_Status_f082f(const MPI_F08_status *from, MPI_Fint *to) {
  memmove(to, from, sizeof *from);
  return MPI_SUCCESS;
}

int MPI_Status_f2f08(const MPI_Fint *from, MPI_F08_status *to) {
  return PMPI_Status_f2f08(from, to);
}
int MPI_Status_f082f(const MPI_F08_status *from, MPI_Fint *to) {
  return PMPI_Status_f082f(from, to);
}

int PMPI_Address(const void *location, MPI_Aint *address) {
  return PMPI_Get_address(location, address);
}

int PMPI_Errhandler_create(MPI_Comm_errhandler_function *function, MPI_Errhandler *handler) {
  return PMPI_Comm_create_errhandler(function, handler);
}

int PMPI_Errhandler_get(MPI_Comm comm, MPI_Errhandler *handler) {
  return PMPI_Comm_get_errhandler(comm, handler);
}

int PMPI_Errhandler_set(MPI_Comm comm, MPI_Errhandler handler) {
  return PMPI_Comm_set_errhandler(comm, handler);
}

int PMPI_Type_extent(MPI_Datatype type, MPI_Aint *extent) {
  return PMPI_Type_get_extent(type, &(MPI_Aint){0}, extent);
}

int PMPI_Type_lb(MPI_Datatype type, MPI_Aint *lower) {
  return PMPI_Type_get_extent(type, lower, &(MPI_Aint){0});
}

int PMPI_Type_ub(MPI_Datatype type, MPI_Aint *upper) {
  MPI_Aint lower = 0, extent = 0;
  const int code = PMPI_Type_get_extent(type, &lower, &extent);
  if (code == MPI_SUCCESS) *upper = lower + extent;
  return code;
}

int PMPI_Type_hvector(int count, int length, MPI_Aint stride, MPI_Datatype old,
                      MPI_Datatype *made) {
  return PMPI_Type_create_hvector(count, length, stride, old, made);
}

int PMPI_Type_hindexed(int count, const int lengths[], const MPI_Aint places[], MPI_Datatype old,
                       MPI_Datatype *made) {
  return PMPI_Type_create_hindexed(count, lengths, places, old, made);
}

int PMPI_Type_struct(int count, const int lengths[], const MPI_Aint places[],
                     const MPI_Datatype types[], MPI_Datatype *made) {
  return PMPI_Type_create_struct(count, lengths, places, types, made);
}

/* The standard ABI cannot say a block size of 19, so the library gets one that it refuses. */
static int darg_for_library(int darg) {
  return darg == STANDARD_DEFAULT_DARG ? -1 : darg_to_standard(darg);
}

DEFINE_DARG_CONVERSIONS(extern, MPI_, standard_MPI_, darg_for_library, darg_from_standard)
DEFINE_DARG_CONVERSIONS(extern, PMPI_, standard_PMPI_, darg_for_library, darg_from_standard)
