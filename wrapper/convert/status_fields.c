/* What needs only our own status. */
#include "convert.h"

#define ACCESSORS(name, FIELD)                                                                     \
  int CONVERTED(Status_get_##name)(const ABI_Status *status, int *value) {                         \
    if (!status || !value) return refuse_null("MPI_Status_get_" #name);                            \
    *value = status->FIELD;                                                                        \
    return ABI_SUCCESS;                                                                            \
  }                                                                                                \
  int CONVERTED(Status_set_##name)(ABI_Status * status, int value) {                               \
    if (!status) return refuse_null("MPI_Status_set_" #name);                                      \
    status->FIELD = value;                                                                         \
    return ABI_SUCCESS;                                                                            \
  }
ACCESSORS(source, MPI_SOURCE)
ACCESSORS(tag, MPI_TAG)
ACCESSORS(error, MPI_ERROR)

/* The C form and both Fortran forms have one layout, so this serves all six directions. */
int CONVERTED(Status_c2f)(const ABI_Status *from, MPI_Fint *to) {
  if (!from || !to) return refuse_status(ON_NOTHING("MPI_Status_c2f or a function like it"));
  memmove(to, from, sizeof *from);
  return ABI_SUCCESS;
}
