/* Sizes, extents and counts as MPI_Count, and the pair types. */
#include "../provided.h"

static int get_count(const MPI_Status *status, MPI_Datatype type, MPI_Count *count) {
  if (!count) return raise_null_argument(ON_NOTHING("MPI_Get_count_c"));
  int small_count;
  int code = mpi.Get_count(status, type, &small_count);
  if (code != MPI_SUCCESS) return code;
  *count = small_count;
  if (small_count != MPI_UNDEFINED) return MPI_SUCCESS;

  /* Every vendor's status holds the number of bytes, whatever type was received. */
  MPI_Count bytes, size;
  code = mpi.Get_elements_x(status, MPI_BYTE, &bytes);
  if (code == MPI_SUCCESS) code = mpi.Type_size_x(type, &size);
  if (code == MPI_SUCCESS && size > 0 && bytes >= 0 && bytes % size == 0) *count = bytes / size;
  return code;
}

static int get_extent_in_file(MPI_File file, MPI_Datatype type, MPI_Count *extent) {
  if (!extent) return raise_null_argument(ON("MPI_File_get_type_extent_c", MPT_ON_FILE, file));
  MPI_Aint bytes;
  int code = mpi.File_get_type_extent(file, type, &bytes);
  if (code == MPI_SUCCESS) *extent = bytes;
  return code;
}

static const struct {
  abi_handle value, index, pair;
} pairs[] = {
    {ABI_FLOAT, ABI_INT, ABI_FLOAT_INT},
    {ABI_DOUBLE, ABI_INT, ABI_DOUBLE_INT},
    {ABI_LONG, ABI_INT, ABI_LONG_INT},
    {ABI_INT, ABI_INT, ABI_2INT},
    {ABI_SHORT, ABI_INT, ABI_SHORT_INT},
    {ABI_LONG_DOUBLE, ABI_INT, ABI_LONG_DOUBLE_INT},
    {ABI_REAL, ABI_REAL, ABI_2REAL},
    {ABI_DOUBLE_PRECISION, ABI_DOUBLE_PRECISION, ABI_2DOUBLE_PRECISION},
    {ABI_INTEGER, ABI_INTEGER, ABI_2INTEGER},
};

/* The vendor's MPI_MINLOC knows the named pairs only, so any other is MPI_DATATYPE_NULL. */
static int get_value_index(MPI_Datatype value, MPI_Datatype index, MPI_Datatype *pair) {
  struct site site = ON_NOTHING("MPI_Type_get_value_index");
  if (!pair) return raise_null_argument(site);
  if (value == MPI_DATATYPE_NULL || index == MPI_DATATYPE_NULL)
    return raise_error(site, ABI_ERR_TYPE, "a datatype is MPI_DATATYPE_NULL");
  *pair = MPI_DATATYPE_NULL;
  for (size_t i = 0; i < LENGTH(pairs); i++)
    if (BITS(value) == predefined[pairs[i].value] && BITS(index) == predefined[pairs[i].index] &&
        vendor_has_handle(pairs[i].pair))
      *pair = PREDEFINED(MPI_Datatype, pairs[i].pair);
  return MPI_SUCCESS;
}

/* MPI 3.0 has the same function under another name. */
#define PROVIDE_FROM_X(function)                                                                   \
  do {                                                                                             \
    if (mpi.function##_x) PROVIDE(function##_c, mpi.function##_x);                                 \
  } while (0)

void provide_type_queries(void) {
  PROVIDE_FROM_X(Type_size);
  PROVIDE_FROM_X(Type_get_extent);
  PROVIDE_FROM_X(Type_get_true_extent);
  PROVIDE_FROM_X(Get_elements);
  PROVIDE_FROM_X(Status_set_elements);
  PROVIDE(Get_count_c, get_count);
  PROVIDE(File_get_type_extent_c, get_extent_in_file);
  PROVIDE(Type_get_value_index, get_value_index);
}
