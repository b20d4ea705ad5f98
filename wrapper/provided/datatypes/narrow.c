#include "type_building.h"

#include <string.h>

_Static_assert(sizeof(MPI_Aint) == sizeof(MPI_Count), "only 64-bit addresses are supported");

int narrow_int(struct call *call, MPI_Count value) {
  if (fits_int(value)) return (int)value;
  call_fail(call, ABI_ERR_COUNT,
            "this MPI library needs each count and displacement here to fit an int");
  return 0;
}

const int *narrow_array(struct call *call, const void *values, MPI_Count length) {
  int *narrowed = values ? call_allocate(call, narrow_int(call, length), sizeof(int)) : NULL;
  for (MPI_Count i = 0; narrowed && i < length; i++) {
    MPI_Count value;
    memcpy(&value, (const char *)values + (size_t)i * sizeof value, sizeof value);
    narrowed[i] = narrow_int(call, value);
  }
  return narrowed;
}

int narrow_elements(struct call *call, MPI_Count count, MPI_Datatype *datatype) {
  if (count < 0) return -1;
  /* The vendor would report these on MPI_COMM_WORLD, not on the call's own object. */
  if (*datatype == MPI_DATATYPE_NULL || is_datatype_marker(*datatype)) return 1;
  MPI_Datatype *large = call_add_datatype(call);
  if (!large) return 0;
  *large = contiguous_type(call, count, *datatype);
  ATTEMPT(call, mpi.Type_commit(large));
  if (call->error) return 0;
  *datatype = *large;
  return 1;
}
