/* MPICH 4.0 refuses to pack from MPI_BOTTOM. The same addresses are reached from the packed buffer,
 * with a datatype that is shifted back. */
#include "quirks.h"

static struct functions below;

static bool is_absolute(const void *data, MPI_Count count, MPI_Datatype type) {
  MPI_Count start = 0, extent = 0;
  return data == MPI_BOTTOM && count > 0 && type != MPI_DATATYPE_NULL &&
         !is_datatype_marker(type) &&
         vendor.Type_get_true_extent_x(type, &start, &extent) == MPI_SUCCESS && start != 0;
}

static MPI_Datatype seen_from(struct call *call, const void *base, MPI_Count count,
                              MPI_Datatype type) {
  const MPI_Count shift = -(MPI_Count)(uintptr_t)base;
  MPI_Datatype *shifted = call_add_datatype(call);
  ATTEMPT(call, mpi.Type_create_hindexed_block_c(1, count, &shift, type, shifted));
  ATTEMPT(call, mpi.Type_commit(shifted));
  return shifted ? *shifted : type;
}

#define DEFINE_PACKING(suffix, Count)                                                              \
  static int pack##suffix(const void *data, Count count, MPI_Datatype type, void *packed,          \
                          Count size, Count *position, MPI_Comm comm) {                            \
    if (!is_absolute(data, count, type))                                                           \
      return below.Pack##suffix(data, count, type, packed, size, position, comm);                  \
    struct call call;                                                                              \
    call_begin(&call, ON_COMM("MPI_Pack" #suffix, comm), NO_REQUEST);                              \
    type = seen_from(&call, packed, count, type);                                                  \
    ATTEMPT(&call, below.Pack##suffix(packed, 1, type, packed, size, position, comm));             \
    return call_end(&call, call.error, NULL);                                                      \
  }                                                                                                \
  static int unpack##suffix(const void *packed, Count size, Count *position, void *data,           \
                            Count count, MPI_Datatype type, MPI_Comm comm) {                       \
    if (!is_absolute(data, count, type))                                                           \
      return below.Unpack##suffix(packed, size, position, data, count, type, comm);                \
    struct call call;                                                                              \
    call_begin(&call, ON_COMM("MPI_Unpack" #suffix, comm), NO_REQUEST);                            \
    type = seen_from(&call, packed, count, type);                                                  \
    ATTEMPT(&call, below.Unpack##suffix(packed, size, position, (void *)packed, 1, type, comm));   \
    return call_end(&call, call.error, NULL);                                                      \
  }
DEFINE_PACKING(, int)
DEFINE_PACKING(_c, MPI_Count)

void pack_from_bottom(void) {
  AMEND(Pack, pack), AMEND(Pack_c, pack_c);
  AMEND(Unpack, unpack), AMEND(Unpack_c, unpack_c);
}
