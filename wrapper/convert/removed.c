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

struct bounds {
  bool has_lower, has_upper;
  MPI_Aint lower, upper;
};

/* Notes the member if it is MPI_LB or MPI_UB. */
static bool is_bound(struct bounds *bounds, abi_handle datatype, MPI_Aint displacement) {
  const uintptr_t bits = vendor_bits(datatype);
  if (bits == predefined[ABI_LB]) {
    if (!bounds->has_lower || displacement < bounds->lower) bounds->lower = displacement;
    return bounds->has_lower = true;
  }
  if (bits == predefined[ABI_UB]) {
    if (!bounds->has_upper || displacement > bounds->upper) bounds->upper = displacement;
    return bounds->has_upper = true;
  }
  return false;
}

static int apply_bounds(const struct bounds *bounds, abi_handle *datatype) {
  abi_handle unbounded = *datatype;
  MPI_Aint lower = 0, extent = 0;
  int code = CONVERTED(Type_get_extent)(unbounded, &lower, &extent);
  const MPI_Aint upper = bounds->has_upper ? bounds->upper : lower + extent;
  if (bounds->has_lower) lower = bounds->lower;
  if (code == ABI_SUCCESS)
    code = CONVERTED(Type_create_resized)(unbounded, lower, upper - lower, datatype);
  CONVERTED(Type_free)(&unbounded);
  return code;
}

/* Where the vendor has dropped MPI_LB and MPI_UB, the other members are resized to them. */
int CONVERTED(Type_struct)(int count, const int lengths[], const MPI_Aint displacements[],
                           const abi_handle types[], abi_handle *newtype) {
  if (vendor_has_handle(ABI_UB) || !lengths || !displacements || !any_is_marker(types, count))
    return CONVERTED(Type_create_struct)(count, lengths, displacements, types, newtype);
  struct call call;
  call_begin(&call, ON_NOTHING("MPI_Type_struct"), false);
  int *kept_lengths = call_allocate(&call, count, sizeof(int));
  MPI_Aint *kept_displacements = call_allocate(&call, count, sizeof(MPI_Aint));
  abi_handle *kept_types = call_allocate(&call, count, sizeof(abi_handle));
  if (call.error) return result(call_end(&call, call.error, NULL));
  struct bounds bounds = {0};
  int kept = 0;
  for (int i = 0; i < count; i++) {
    if (is_bound(&bounds, types[i], displacements[i])) continue;
    kept_lengths[kept] = lengths[i];
    kept_displacements[kept] = displacements[i];
    kept_types[kept++] = types[i];
  }
  const int code =
      CONVERTED(Type_create_struct)(kept, kept_lengths, kept_displacements, kept_types, newtype);
  return call_end(&call, code == ABI_SUCCESS ? apply_bounds(&bounds, newtype) : code, NULL);
}
