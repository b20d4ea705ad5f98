/* The conversions of integers and sentinels that are more than a list of names. */
#ifndef WRAPPER_VALUES_H
#define WRAPPER_VALUES_H

#include "types.h"

#include <string.h>

/* The special ranks are three of -1 to -4 on both sides. The fourth values are paired too, so an
 * invalid rank stays invalid and every rank makes the round trip. */
enum {
  ABI_INVALID_RANK = -10 - ABI_ANY_SOURCE - ABI_PROC_NULL - ABI_ROOT,
  VENDOR_INVALID_RANK = -10 - MPI_ANY_SOURCE - MPI_PROC_NULL - MPI_ROOT,
  SPECIAL_RANKS = 4,
};
_Static_assert((~MPI_ANY_SOURCE | ~MPI_PROC_NULL | ~MPI_ROOT) < SPECIAL_RANKS,
               "this MPI has unusual special ranks");

static inline int rank_to_vendor(int rank) {
  static const int special[SPECIAL_RANKS] = {[~ABI_ANY_SOURCE] = MPI_ANY_SOURCE,
                                             [~ABI_PROC_NULL] = MPI_PROC_NULL,
                                             [~ABI_ROOT] = MPI_ROOT,
                                             [~ABI_INVALID_RANK] = VENDOR_INVALID_RANK};
  return ~(unsigned)rank < SPECIAL_RANKS ? special[~(unsigned)rank] : rank;
}

static inline int rank_from_vendor(int rank) {
  static const int special[SPECIAL_RANKS] = {[~MPI_ANY_SOURCE] = ABI_ANY_SOURCE,
                                             [~MPI_PROC_NULL] = ABI_PROC_NULL,
                                             [~MPI_ROOT] = ABI_ROOT,
                                             [~VENDOR_INVALID_RANK] = ABI_INVALID_RANK};
  return ~(unsigned)rank < SPECIAL_RANKS ? special[~(unsigned)rank] : rank;
}

/* Exchanges two values, so that neither takes on the other's meaning. */
#define SWAPPED(value, a, b) ((value) == (a) ? (b) : (value) == (b) ? (a) : (value))

static inline int tag_to_vendor(int tag) { return SWAPPED(tag, ABI_ANY_TAG, MPI_ANY_TAG); }
static inline int tag_from_vendor(int tag) { return tag_to_vendor(tag); }

static inline MPI_Offset view_offset_to_vendor(MPI_Offset offset) {
  return SWAPPED(offset, ABI_DISPLACEMENT_CURRENT, MPI_DISPLACEMENT_CURRENT);
}

/* The trampoline's. An older one has the ABI's 19, which is also a block size, so this cannot be an
 * exchange. */
extern int default_darg __attribute__((visibility("hidden")));

static inline int darg_to_vendor(int darg) {
  if (darg == default_darg) return MPI_DISTRIBUTE_DFLT_DARG;
  return darg == MPI_DISTRIBUTE_DFLT_DARG ? INVALID_CONSTANT : darg;
}

static inline int darg_from_vendor(int darg) {
  return darg == MPI_DISTRIBUTE_DFLT_DARG ? default_darg : darg;
}

/* A vendor's keyvals move past the predefined keys and MPI_KEYVAL_INVALID. */
enum { KEYVAL_OFFSET = 1024 };

static inline int keyval_to_vendor(int keyval) {
  if (keyval < 0 || keyval >= KEYVAL_OFFSET) return (int)((unsigned)keyval - KEYVAL_OFFSET);
  const int key = predefined_key_to_vendor(keyval);
  return key == INVALID_CONSTANT ? MPI_KEYVAL_INVALID : key;
}
static inline int keyval_from_vendor(int keyval) {
  if (keyval == MPI_KEYVAL_INVALID) return ABI_KEYVAL_INVALID;
  return (int)((unsigned)keyval + KEYVAL_OFFSET);
}

/* Open MPI's is ours. MPICH's is -1, and the preprocessor cannot compare pointers. */
#define SAME_IN_PLACE (HEADER_FAMILY == OPEN_MPI_FAMILY)

/* A macro keeps the buffer's const. */
#define BUFFER_TO_VENDOR(buffer) (HARDLY_EVER((buffer) == ABI_IN_PLACE) ? MPI_IN_PLACE : (buffer))

#define weights_to_vendor(weights)                                                                 \
  ((weights) == ABI_UNWEIGHTED      ? MPI_UNWEIGHTED                                               \
   : (weights) == ABI_WEIGHTS_EMPTY ? MPI_WEIGHTS_EMPTY                                            \
                                    : (weights))

static inline void *bsend_buffer_to_vendor(void *buffer) {
  return buffer == ABI_BUFFER_AUTOMATIC ? MPI_BUFFER_AUTOMATIC : buffer;
}
static inline void bsend_address_written(void *address) {
  void *const theirs = MPI_BUFFER_AUTOMATIC, *const ours = ABI_BUFFER_AUTOMATIC;
  if (address && memcmp(address, &theirs, sizeof theirs) == 0) memcpy(address, &ours, sizeof ours);
}

#endif
