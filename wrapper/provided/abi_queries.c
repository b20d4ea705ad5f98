/* The MPI_Abi_ functions. They describe our ABI, so a vendor's own are replaced. The Fortran types
 * were fixed when the vendor was built: a program can confirm their properties, not change them. */
#include "provided.h"

#include <limits.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

enum { MAX_LOGICAL_SIZE = 16, MAX_VALUE = 16 };

static const struct fortran_key {
  const char *key;
  abi_handle type;
} fortran_keys[] = {
    {"mpi_logical_size", ABI_LOGICAL},
    {"mpi_integer_size", ABI_INTEGER},
    {"mpi_real_size", ABI_REAL},
    {"mpi_double_precision_size", ABI_DOUBLE_PRECISION},
    {"mpi_logical1_supported", ABI_LOGICAL1},
    {"mpi_logical2_supported", ABI_LOGICAL2},
    {"mpi_logical4_supported", ABI_LOGICAL4},
    {"mpi_logical8_supported", ABI_LOGICAL8},
    {"mpi_logical16_supported", ABI_LOGICAL16},
    {"mpi_integer1_supported", ABI_INTEGER1},
    {"mpi_integer2_supported", ABI_INTEGER2},
    {"mpi_integer4_supported", ABI_INTEGER4},
    {"mpi_integer8_supported", ABI_INTEGER8},
    {"mpi_integer16_supported", ABI_INTEGER16},
    {"mpi_real2_supported", ABI_REAL2},
    {"mpi_real4_supported", ABI_REAL4},
    {"mpi_real8_supported", ABI_REAL8},
    {"mpi_real16_supported", ABI_REAL16},
    {"mpi_complex4_supported", ABI_COMPLEX4},
    {"mpi_complex8_supported", ABI_COMPLEX8},
    {"mpi_complex16_supported", ABI_COMPLEX16},
    {"mpi_complex32_supported", ABI_COMPLEX32},
    {"mpi_double_complex_supported", ABI_DOUBLE_COMPLEX},
};

/* 0 if the vendor lacks the type. */
static int size_of(abi_handle type) {
  int size = 0;
  if (vendor_has_handle(type)) mpi.Type_size(PREDEFINED(MPI_Datatype, type), &size);
  return size;
}

static bool is_size_key(const struct fortran_key *entry) { return strstr(entry->key, "_size"); }

static void describe(const struct fortran_key *entry, char value[MAX_VALUE]) {
  int size = size_of(entry->type);
  if (is_size_key(entry))
    snprintf(value, MAX_VALUE, "%d", size);
  else
    snprintf(value, MAX_VALUE, "%s", size > 0 ? "true" : "false");
}

static int set_or_free(MPI_Info *info, const char *key, const char *value) {
  int code = mpi.Info_set(*info, key, value);
  if (code != MPI_SUCCESS) mpi.Info_free(info);
  return code;
}

static int get_info(MPI_Info *info) {
  static const struct {
    const char *key;
    size_t size;
  } sizes[] = {{"mpi_aint_size", sizeof(MPI_Aint)},
               {"mpi_count_size", sizeof(MPI_Count)},
               {"mpi_offset_size", sizeof(MPI_Offset)}};
  int code = mpi.Info_create(info);
  for (size_t i = 0; i < LENGTH(sizes) && code == MPI_SUCCESS; i++) {
    char value[MAX_VALUE];
    snprintf(value, sizeof value, "%d", (int)sizes[i].size);
    code = set_or_free(info, sizes[i].key, value);
  }
  return code;
}

static int get_fortran_info(MPI_Info *info) {
  if (!info) return raise_null_argument(ON_NOTHING("MPI_Abi_get_fortran_info"));
  *info = MPI_INFO_NULL;
  if (size_of(ABI_INTEGER) == 0) return MPI_SUCCESS;
  int code = mpi.Info_create(info);
  for (size_t i = 0; i < LENGTH(fortran_keys) && code == MPI_SUCCESS; i++) {
    char value[MAX_VALUE];
    describe(&fortran_keys[i], value);
    code = set_or_free(info, fortran_keys[i].key, value);
  }
  return code;
}

static int confirm_once(struct site site, bool agrees, atomic_flag *confirmed) {
  if (!agrees) return raise_error(site, ABI_ERR_ABI, "this MPI was built for other Fortran types");
  if (atomic_flag_test_and_set(confirmed))
    return raise_error(site, ABI_ERR_ABI, "only the first call has an effect");
  return MPI_SUCCESS;
}

static int set_fortran_info(MPI_Info info) {
  static atomic_flag confirmed = ATOMIC_FLAG_INIT;
  bool agrees = true;
  for (size_t i = 0; i < LENGTH(fortran_keys); i++) {
    char given[MAX_VALUE], known[MAX_VALUE];
    int capacity = sizeof given, found = 0;
    int code = mpi.Info_get_string(info, fortran_keys[i].key, &capacity, given, &found);
    if (code != MPI_SUCCESS) return code;
    describe(&fortran_keys[i], known);
    /* A compiler may well lack a type that the vendor has, and the reverse. */
    if (found && is_size_key(&fortran_keys[i])) agrees &= strcmp(given, known) == 0;
  }
  return confirm_once(ON_NOTHING("MPI_Abi_set_fortran_info"), agrees, &confirmed);
}

struct booleans {
  bool known;
  unsigned char true_bytes[MAX_LOGICAL_SIZE], false_bytes[MAX_LOGICAL_SIZE];
};

/* .TRUE. is 1 or -1, by compiler. The vendor's MPI_LOR shows which one it was built for. */
static int find_booleans(struct site site, int size, struct booleans *found) {
  *found = (struct booleans){.known = size_of(ABI_LOGICAL) == sizeof(MPI_Fint)};
  if (size < 1 || size > MAX_LOGICAL_SIZE || (size & (size - 1)) != 0)
    return raise_error(site, ABI_ERR_ARG, "the size of a LOGICAL is 1, 2, 4, 8 or 16");
  if (!found->known) return MPI_SUCCESS;
  MPI_Fint operands[] = {1, -1}, results[] = {1, -1};
  int code = mpi.Reduce_local(operands, results, 2, PREDEFINED(MPI_Datatype, ABI_LOGICAL), MPI_LOR);
  if (results[0] != 1 && results[1] == -1)
    memset(found->true_bytes, UCHAR_MAX, sizeof found->true_bytes);
  else
    found->true_bytes[0] = 1;
  return code;
}

static int get_fortran_booleans(int size, void *logical_true, void *logical_false, int *is_set) {
  struct site site = ON_NOTHING("MPI_Abi_get_fortran_booleans");
  if (!logical_true || !logical_false || !is_set) return raise_null_argument(site);
  struct booleans booleans;
  int code = find_booleans(site, size, &booleans);
  if (code != MPI_SUCCESS) return code;
  *is_set = booleans.known;
  if (booleans.known) {
    memcpy(logical_true, booleans.true_bytes, (size_t)size);
    memcpy(logical_false, booleans.false_bytes, (size_t)size);
  }
  return MPI_SUCCESS;
}

static int set_fortran_booleans(int size, void *logical_true, void *logical_false) {
  static atomic_flag confirmed = ATOMIC_FLAG_INIT;
  struct site site = ON_NOTHING("MPI_Abi_set_fortran_booleans");
  if (!logical_true || !logical_false) return raise_null_argument(site);
  struct booleans booleans;
  int code = find_booleans(site, size, &booleans);
  if (code != MPI_SUCCESS) return code;
  bool agrees = booleans.known && memcmp(logical_true, booleans.true_bytes, (size_t)size) == 0 &&
                memcmp(logical_false, booleans.false_bytes, (size_t)size) == 0;
  return confirm_once(site, agrees, &confirmed);
}

void provide_abi_queries(void) {
  REPLACE(Abi_get_info, get_info);
  REPLACE(Abi_get_fortran_info, get_fortran_info);
  REPLACE(Abi_set_fortran_info, set_fortran_info);
  REPLACE(Abi_get_fortran_booleans, get_fortran_booleans);
  REPLACE(Abi_set_fortran_booleans, set_fortran_booleans);
}
