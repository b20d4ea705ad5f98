/* Every predefined datatype has its size and comes back out as itself. One that the vendor lacks is
 * an error to use, and is still not MPI_DATATYPE_NULL or another type. */
#include "check.h"
#include <wchar.h>

struct predefined {
  const char *name;
  MPI_Datatype type;
  size_t size;
  bool optional;
};

#define C_TYPE(type, ...)                                                                          \
  { #type, type, sizeof(__VA_ARGS__), false }
#define SIZED(type, size)                                                                          \
  { #type, type, size, false }
#define OPTIONAL(type, size)                                                                       \
  { #type, type, size, true }

static void check_type(const struct predefined *entry) {
  int size = 0, integers, addresses, types, combiner, count;
  if (entry->optional && !errors_return()) return;
  int failed_before = failed_checks, code = MPI_Type_size(entry->type, &size);
  MPI_Datatype derived, decoded;
  CHECK(entry->type != MPI_DATATYPE_NULL);
  CHECK(MPI_Type_fromint(MPI_Type_toint(entry->type)) == entry->type);
  if (entry->optional && size == 0) {
    if (!vendor_defect(code == MPI_SUCCESS && vendor_is("Open MPI v5"),
                       "a datatype that it was built without has the size 0"))
      FAILS(code, MPI_ERR_TYPE);
    FAILS(MPI_Send(&size, 1, entry->type, peer, 0, MPI_COMM_WORLD), MPI_ERR_TYPE);
  } else if (OK(code)) {
    CHECK_EQ(size, entry->size);
    OK(MPI_Type_get_envelope(entry->type, &integers, &addresses, &types, &combiner));
    CHECK_EQ(combiner, MPI_COMBINER_NAMED);
    OK(MPI_Type_contiguous(2, entry->type, &derived));
    OK(MPI_Type_get_contents(derived, 1, 0, 1, &count, &(MPI_Aint){0}, &decoded));
    CHECK(decoded == entry->type);
    OK(MPI_Type_free(&derived));
  }
  if (failed_checks != failed_before) fprintf(stderr, "  with %s\n", entry->name);
}

static void every_type(void) {
  const struct predefined all[] = {
      C_TYPE(MPI_AINT, MPI_Aint),
      C_TYPE(MPI_COUNT, MPI_Count),
      C_TYPE(MPI_OFFSET, MPI_Offset),
      C_TYPE(MPI_CHAR, char),
      C_TYPE(MPI_SIGNED_CHAR, char),
      C_TYPE(MPI_UNSIGNED_CHAR, char),
      C_TYPE(MPI_SHORT, short),
      C_TYPE(MPI_UNSIGNED_SHORT, short),
      C_TYPE(MPI_INT, int),
      C_TYPE(MPI_UNSIGNED, int),
      C_TYPE(MPI_LONG, long),
      C_TYPE(MPI_UNSIGNED_LONG, long),
      C_TYPE(MPI_LONG_LONG, long long),
      C_TYPE(MPI_UNSIGNED_LONG_LONG, long long),
      C_TYPE(MPI_FLOAT, float),
      C_TYPE(MPI_DOUBLE, double),
      C_TYPE(MPI_LONG_DOUBLE, long double),
      C_TYPE(MPI_C_FLOAT_COMPLEX, float[2]),
      C_TYPE(MPI_C_DOUBLE_COMPLEX, double[2]),
      C_TYPE(MPI_C_LONG_DOUBLE_COMPLEX, long double[2]),
      C_TYPE(MPI_CXX_FLOAT_COMPLEX, float[2]),
      C_TYPE(MPI_CXX_DOUBLE_COMPLEX, double[2]),
      C_TYPE(MPI_CXX_LONG_DOUBLE_COMPLEX, long double[2]),
      C_TYPE(MPI_C_BOOL, bool),
      C_TYPE(MPI_CXX_BOOL, bool),
      C_TYPE(MPI_WCHAR, wchar_t),
      SIZED(MPI_BYTE, 1),
      SIZED(MPI_PACKED, 1),
      SIZED(MPI_INT8_T, 1),
      SIZED(MPI_UINT8_T, 1),
      SIZED(MPI_INT16_T, 2),
      SIZED(MPI_UINT16_T, 2),
      SIZED(MPI_INT32_T, 4),
      SIZED(MPI_UINT32_T, 4),
      SIZED(MPI_INT64_T, 8),
      SIZED(MPI_UINT64_T, 8),
      SIZED(MPI_FLOAT_INT, 8),
      SIZED(MPI_DOUBLE_INT, 12),
      SIZED(MPI_LONG_INT, sizeof(long) + 4),
      SIZED(MPI_2INT, 8),
      SIZED(MPI_SHORT_INT, 6),
      SIZED(MPI_LONG_DOUBLE_INT, sizeof(long double) + 4),
      SIZED(MPI_LOGICAL, 4),
      SIZED(MPI_INTEGER, 4),
      SIZED(MPI_REAL, 4),
      SIZED(MPI_COMPLEX, 8),
      SIZED(MPI_DOUBLE_PRECISION, 8),
      SIZED(MPI_DOUBLE_COMPLEX, 16),
      SIZED(MPI_CHARACTER, 1),
      SIZED(MPI_2REAL, 8),
      SIZED(MPI_2DOUBLE_PRECISION, 16),
      SIZED(MPI_2INTEGER, 8),
      SIZED(MPI_INTEGER1, 1),
      SIZED(MPI_INTEGER2, 2),
      SIZED(MPI_INTEGER4, 4),
      SIZED(MPI_INTEGER8, 8),
      SIZED(MPI_REAL4, 4),
      SIZED(MPI_REAL8, 8),
      SIZED(MPI_COMPLEX8, 8),
      SIZED(MPI_COMPLEX16, 16),
      OPTIONAL(MPI_LOGICAL1, 1),
      OPTIONAL(MPI_LOGICAL2, 2),
      OPTIONAL(MPI_LOGICAL4, 4),
      OPTIONAL(MPI_LOGICAL8, 8),
      OPTIONAL(MPI_LOGICAL16, 16),
      OPTIONAL(MPI_INTEGER16, 16),
      OPTIONAL(MPI_REAL2, 2),
      OPTIONAL(MPI_REAL16, 16),
      OPTIONAL(MPI_COMPLEX4, 4),
      OPTIONAL(MPI_COMPLEX32, 32),
  };
  for (int i = 0; i < LENGTH(all); i++) {
    check_type(&all[i]);
    for (int j = 0; j < i; j++)
      if (all[i].type == all[j].type) CHECK_STR(all[i].name, all[j].name);
  }
  CHECK(MPI_LONG_LONG_INT == MPI_LONG_LONG && MPI_C_COMPLEX == MPI_C_FLOAT_COMPLEX);
}

static void matched_sizes(void) {
  MPI_Datatype type;
  OK(MPI_Type_match_size(MPI_TYPECLASS_INTEGER, 2, &type));
  CHECK(type == MPI_INTEGER2);
  OK(MPI_Type_match_size(MPI_TYPECLASS_REAL, 8, &type));
  CHECK(type == MPI_REAL8 || type == MPI_DOUBLE_PRECISION || type == MPI_DOUBLE);
  OK(MPI_Type_match_size(MPI_TYPECLASS_COMPLEX, 8, &type));
  CHECK(type == MPI_COMPLEX8 || type == MPI_COMPLEX || type == MPI_C_FLOAT_COMPLEX);
}

static void check_kind(MPI_Datatype type, int want_combiner, int want_size) {
  int integers, addresses, types, combiner, size;
  OK(MPI_Type_get_envelope(type, &integers, &addresses, &types, &combiner));
  CHECK_EQ(combiner, want_combiner);
  OK(MPI_Type_size(type, &size));
  CHECK_EQ(size, want_size);
}

static void fortran_kinds(void) {
  MPI_Datatype type;
  if (OK(MPI_Type_create_f90_integer(9, &type))) check_kind(type, MPI_COMBINER_F90_INTEGER, 4);
  if (OK(MPI_Type_create_f90_real(15, MPI_UNDEFINED, &type)))
    check_kind(type, MPI_COMBINER_F90_REAL, 8);
  if (OK(MPI_Type_create_f90_complex(MPI_UNDEFINED, 30, &type)))
    check_kind(type, MPI_COMBINER_F90_COMPLEX, 8);
}

int main(void) {
  start();
  every_type();
  matched_sizes();
  fortran_kinds();
  return finish();
}
