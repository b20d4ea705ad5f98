/* Packing with large counts and positions, in pieces that an int can measure. Within one machine
 * type, packed data is the elements' bytes and nothing else, so pieces can follow each other. */
#include "../datatypes/type_building.h"

#include <pthread.h>

struct packing {
  struct site site;
  bool unpacks, external;
  const char *datarep;
  MPI_Comm comm;
  MPI_Datatype type;
};

static int packed_size(const struct packing *packing, MPI_Count count, MPI_Count *size) {
  if (!size) return raise_null_argument(packing->site);
  if (count < 0) return raise_error(packing->site, ABI_ERR_COUNT, "the count is negative");
  MPI_Count element_size = 0;
  int code;
  if (packing->external) {
    MPI_Aint external_size = 0;
    code = mpi.Pack_external_size(packing->datarep, 1, packing->type, &external_size);
    element_size = external_size;
  } else {
    int checked_only;
    code = mpi.Pack_size(0, packing->type, packing->comm, &checked_only);
    if (code == MPI_SUCCESS) code = mpi.Type_size_x(packing->type, &element_size);
  }
  if (code == MPI_SUCCESS && __builtin_mul_overflow(count, element_size, size))
    return raise_error(packing->site, ABI_ERR_COUNT, "the size does not fit an MPI_Count");
  return code;
}

/* MPI_Pack cannot take part of an element, but a message can be of any size. */
static int pack_by_message(const struct packing *packing, void *element, void *packed,
                           MPI_Count size) {
  static pthread_mutex_t splitting = PTHREAD_MUTEX_INITIALIZER;
  struct call call;
  call_begin(&call, packing->site, NO_REQUEST);
  MPI_Comm self = MPI_COMM_NULL;
  pthread_mutex_lock(&splitting);
  ATTEMPT(&call, mpi.Comm_split(MPI_COMM_SELF, 0, 0, &self));
  pthread_mutex_unlock(&splitting);
  MPI_Datatype bytes = contiguous_type(&call, size, MPI_PACKED);
  ATTEMPT(&call, mpi.Type_commit(&bytes));
  if (packing->unpacks)
    ATTEMPT(&call, mpi.Sendrecv(packed, 1, bytes, 0, 0, element, 1, packing->type, 0, 0, self,
                                MPI_STATUS_IGNORE));
  else
    ATTEMPT(&call, mpi.Sendrecv(element, 1, packing->type, 0, 0, packed, 1, bytes, 0, 0, self,
                                MPI_STATUS_IGNORE));
  discard_type(bytes);
  if (self != MPI_COMM_NULL) mpi.Comm_free(&self);
  return call.error;
}

static int pack_piece(const struct packing *packing, void *data, int count, void *packed,
                      MPI_Count size) {
  MPI_Datatype type = packing->type;
  if (packing->external) {
    MPI_Aint position = 0;
    return packing->unpacks
               ? mpi.Unpack_external(packing->datarep, packed, size, &position, data, count, type)
               : mpi.Pack_external(packing->datarep, data, count, type, packed, size, &position);
  }
  if (size > COUNT_LIMIT) return pack_by_message(packing, data, packed, size);
  int position = 0;
  return packing->unpacks
             ? mpi.Unpack(packed, (int)size, &position, data, count, type, packing->comm)
             : mpi.Pack(data, count, type, packed, (int)size, &position, packing->comm);
}

static COLD int pack_in_pieces(struct packing packing, const void *data, MPI_Count count,
                               const void *packed, MPI_Count capacity, MPI_Count *position) {
  if (!position) return raise_null_argument(packing.site);
  if (capacity < 0 || *position < 0)
    return raise_error(packing.site, ABI_ERR_ARG, "the buffer's size or the position is negative");
  MPI_Count size = 0, lb, extent;
  int code = packed_size(&packing, count, &size);
  if (code != MPI_SUCCESS || size == 0) return code;
  if (size > capacity - *position)
    return raise_error(packing.site, ABI_ERR_TRUNCATE, "the data runs past the packed buffer");

  code = mpi.Type_get_extent_x(packing.type, &lb, &extent);
  MPI_Count element_size = size / count,
            most = element_size > COUNT_LIMIT ? 1 : COUNT_LIMIT / element_size;
  for (MPI_Count done = 0; done < count && code == MPI_SUCCESS; done += most) {
    MPI_Count piece = smaller_count(most, count - done);
    code = pack_piece(&packing, element_at(data, done, extent), (int)piece,
                      element_at(packed, *position + done * element_size, 1), piece * element_size);
  }
  if (code == MPI_SUCCESS) *position += size;
  return code;
}

static bool all_small(MPI_Count count, MPI_Count capacity, const MPI_Count *position) {
  return fits_int(count) && fits_int(capacity) && position && fits_int(*position);
}

static struct packing native_packing(const char *function, bool unpacks, MPI_Datatype type,
                                     MPI_Comm comm) {
  return (struct packing){ON_COMM(function, comm), unpacks, false, NULL, comm, type};
}

static struct packing external_packing(const char *function, bool unpacks, MPI_Datatype type,
                                       const char *datarep) {
  return (struct packing){ON_NOTHING(function), unpacks, true, datarep, MPI_COMM_NULL, type};
}

static int pack(const void *data, MPI_Count count, MPI_Datatype type, void *packed,
                MPI_Count capacity, MPI_Count *position, MPI_Comm comm) {
  if (!all_small(count, capacity, position))
    return pack_in_pieces(native_packing("MPI_Pack_c", false, type, comm), data, count, packed,
                          capacity, position);
  int at = (int)*position;
  int code = mpi.Pack(data, (int)count, type, packed, (int)capacity, &at, comm);
  *position = at;
  return code;
}

static int unpack(const void *packed, MPI_Count capacity, MPI_Count *position, void *data,
                  MPI_Count count, MPI_Datatype type, MPI_Comm comm) {
  if (!all_small(count, capacity, position))
    return pack_in_pieces(native_packing("MPI_Unpack_c", true, type, comm), data, count, packed,
                          capacity, position);
  int at = (int)*position;
  int code = mpi.Unpack(packed, (int)capacity, &at, data, (int)count, type, comm);
  *position = at;
  return code;
}

static int pack_external(const char datarep[], const void *data, MPI_Count count, MPI_Datatype type,
                         void *packed, MPI_Count capacity, MPI_Count *position) {
  if (!all_small(count, capacity, position))
    return pack_in_pieces(external_packing("MPI_Pack_external_c", false, type, datarep), data,
                          count, packed, capacity, position);
  MPI_Aint at = *position;
  int code = mpi.Pack_external(datarep, data, (int)count, type, packed, capacity, &at);
  *position = at;
  return code;
}

static int unpack_external(const char datarep[], const void *packed, MPI_Count capacity,
                           MPI_Count *position, void *data, MPI_Count count, MPI_Datatype type) {
  if (!all_small(count, capacity, position))
    return pack_in_pieces(external_packing("MPI_Unpack_external_c", true, type, datarep), data,
                          count, packed, capacity, position);
  MPI_Aint at = *position;
  int code = mpi.Unpack_external(datarep, packed, capacity, &at, data, (int)count, type);
  *position = at;
  return code;
}

static int pack_size(MPI_Count count, MPI_Datatype type, MPI_Comm comm, MPI_Count *size) {
  struct packing packing = native_packing("MPI_Pack_size_c", false, type, comm);
  int code = packed_size(&packing, count, size);
  if (code != MPI_SUCCESS || !fits_int(count) || !fits_int(*size)) return code;
  int vendor_size; /* which may allow for more than the bytes */
  code = mpi.Pack_size((int)count, type, comm, &vendor_size);
  if (code == MPI_SUCCESS && vendor_size > *size) *size = vendor_size;
  return code;
}

static int pack_external_size(const char datarep[], MPI_Count count, MPI_Datatype type,
                              MPI_Count *size) {
  struct packing packing = external_packing("MPI_Pack_external_size_c", false, type, datarep);
  return packed_size(&packing, count, size);
}

void provide_large_packing(void) {
  PROVIDE(Pack_c, pack);
  PROVIDE(Unpack_c, unpack);
  PROVIDE(Pack_external_c, pack_external);
  PROVIDE(Unpack_external_c, unpack_external);
  PROVIDE(Pack_size_c, pack_size);
  PROVIDE(Pack_external_size_c, pack_external_size);
}
