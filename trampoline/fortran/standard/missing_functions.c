/* The C functions that the standard ABI does not have, for our Fortran procedures and for the C
 * parts of a Fortran program. */
#include "../integer_handles.h"
#include "trampoline/loader/dargs.h"

#include <string.h>

#define DEFINE_BOTH(Result, Name, parameters, result)                                              \
  Result MPI_##Name parameters { return result; }                                                  \
  Result PMPI_##Name parameters { return result; }

/* All three forms have one layout. */
#define DEFINE_STATUS_COPY(Name, From, To)                                                         \
  DEFINE_BOTH(int, Status_##Name, (const From *from, __typeof__(To) *to),                          \
              (memmove(to, from, sizeof(MPI_Status)), MPI_SUCCESS))
DEFINE_STATUS_COPY(c2f, MPI_Status, MPI_Fint)
DEFINE_STATUS_COPY(f2c, MPI_Fint, MPI_Status)
DEFINE_STATUS_COPY(c2f08, MPI_Status, MPI_F08_status)
DEFINE_STATUS_COPY(f082c, MPI_F08_status, MPI_Status)
DEFINE_STATUS_COPY(f2f08, MPI_Fint, MPI_F08_status)
DEFINE_STATUS_COPY(f082f, MPI_F08_status, MPI_Fint)

#define DEFINE_INTEGER_FORMS(kind, Type, Name)                                                     \
  DEFINE_BOTH(MPI_Fint, Name##_c2f, (Type handle), PMPI_##Name##_toint(handle))                    \
  DEFINE_BOTH(Type, Name##_f2c, (MPI_Fint value), PMPI_##Name##_fromint(value))
EACH_FREQUENT_KIND(DEFINE_INTEGER_FORMS)
EACH_RARE_KIND(DEFINE_INTEGER_FORMS)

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
