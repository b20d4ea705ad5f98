/* Sizes, addresses, and decoding a datatype. */
#include "convert.h"

MPI_Aint CONVERTED(Aint_add)(MPI_Aint base, MPI_Aint displacement) {
  return (MPI_Aint)((uintptr_t)base + (uintptr_t)displacement);
}

MPI_Aint CONVERTED(Aint_diff)(MPI_Aint from, MPI_Aint subtracted) {
  return (MPI_Aint)((uintptr_t)from - (uintptr_t)subtracted);
}

static COLD int refuse_size(void) { return refuse_datatype(ON_NOTHING("MPI_Type_size")); }

/* Libraries ask this in their inner loops, so it skips what each vendor makes needless. MPICH
 * refuses a marker itself, and Open MPI can fail with just two codes, which are ours. */
static inline bool is_unnoticed_marker(abi_handle datatype) {
  return HEADER_FAMILY != MPICH_FAMILY && UNLIKELY(is_marker(datatype));
}

static __attribute__((noinline)) int concluded_size(MPI_Datatype datatype, int *size) {
  return code_without_object(AWAKE(Type_size)(datatype, size));
}

int CONVERTED(Type_size)(abi_handle datatype, int *size) {
  if (is_unnoticed_marker(datatype)) return refuse_size();
  const MPI_Datatype theirs = datatype_to_vendor(datatype);
  if (HEADER_FAMILY != OPEN_MPI_FAMILY || MPI_ERR_TYPE != ABI_ERR_TYPE ||
      MPI_ERR_ARG != ABI_ERR_ARG)
    return code_without_object(AWAKE(Type_size)(theirs, size));
  if (UNLIKELY(READ_RACING(program_has_handlers))) return concluded_size(theirs, size);
  return AWAKE(Type_size)(theirs, size);
}

/* With zero for each marker, which every vendor refuses. */
static uintptr_t present_handles[CONSTANT_HANDLES ? PREDEFINED_LIMIT : 1];

static int direct_size(abi_handle datatype, int *size) {
  if (!CONSTANT_HANDLES && is_unnoticed_marker(datatype)) return refuse_size();
  return AWAKE(Type_size)((MPI_Datatype)bits_in(present_handles, datatype), size);
}

mpt_address CONVERTED(direct_Type_size)(void) {
  for (abi_handle i = 0; i < LENGTH(present_handles); i++)
    present_handles[i] = vendor_has_handle(i) ? predefined[i] : 0;
  const bool converts_nothing = !CONSTANT_HANDLES && HEADER_FAMILY == MPICH_FAMILY;
  return converts_nothing ? (mpt_address)mpi.Type_size : (mpt_address)direct_size;
}

int CONVERTED(Type_size_c)(abi_handle datatype, MPI_Count *size) {
  if (UNLIKELY(is_marker(datatype))) return refuse_size();
  return code_without_object(AWAKE(Type_size_c)(datatype_to_vendor(datatype), size));
}

static void array_constants_from_vendor(int combiner, int integers[], MPI_Count count) {
  const struct array_type_conversions convert = {order_from_vendor, distribution_from_vendor,
                                                 darg_from_vendor};
  convert_array_type(combiner, integers, count, convert);
}

/* Open MPI reads as many datatypes as it is told there is room for. */
#define AT_MOST(room, needed) ((room) < (needed) ? (room) : (needed))

int CONVERTED(Type_get_contents)(abi_handle datatype, int max_integers, int max_addresses,
                                 int max_datatypes, int integers[], MPI_Aint addresses[],
                                 abi_handle datatypes[]) {
  if (is_marker(datatype)) return refuse_datatype(ON_NOTHING("MPI_Type_get_contents"));
  const MPI_Datatype theirs = datatype_to_vendor(datatype);
  int integer_count = 0, address_count = 0, datatype_count = 0, combiner = 0;
  int code =
      AWAKE(Type_get_envelope)(theirs, &integer_count, &address_count, &datatype_count, &combiner);
  if (!has_failed(code))
    code = AWAKE(Type_get_contents)(theirs, max_integers, max_addresses,
                                    AT_MOST(max_datatypes, datatype_count), integers, addresses,
                                    (MPI_Datatype *)datatypes);
  if (has_failed(code)) return code_without_object(code);
  array_constants_from_vendor(combiner, integers, integer_count);
  datatypes_written(datatypes, datatype_count);
  return code_without_object(code);
}

int CONVERTED(Type_get_contents_c)(abi_handle datatype, MPI_Count max_integers,
                                   MPI_Count max_addresses, MPI_Count max_counts,
                                   MPI_Count max_datatypes, int integers[], MPI_Aint addresses[],
                                   MPI_Count counts[], abi_handle datatypes[]) {
  if (is_marker(datatype)) return refuse_datatype(ON_NOTHING("MPI_Type_get_contents_c"));
  const MPI_Datatype theirs = datatype_to_vendor(datatype);
  MPI_Count integer_count = 0, address_count = 0, count_count = 0, datatype_count = 0;
  int combiner = 0;
  int code = AWAKE(Type_get_envelope_c)(theirs, &integer_count, &address_count, &count_count,
                                        &datatype_count, &combiner);
  if (!has_failed(code))
    code = AWAKE(Type_get_contents_c)(theirs, max_integers, max_addresses, max_counts,
                                      AT_MOST(max_datatypes, datatype_count), integers, addresses,
                                      counts, (MPI_Datatype *)datatypes);
  if (has_failed(code)) return code_without_object(code);
  array_constants_from_vendor(combiner, integers, integer_count);
  datatypes_written(datatypes, datatype_count);
  return code_without_object(code);
}
