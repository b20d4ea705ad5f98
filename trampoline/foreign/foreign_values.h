/* Integers and sentinels in both directions. */
#ifndef FOREIGN_FOREIGN_VALUES_H
#define FOREIGN_FOREIGN_VALUES_H

#include "library.h"

#include <limits.h>
#include <string.h>

/* What an unknown constant becomes. Neither side accepts it. */
enum { INVALID_CONSTANT = -32765, INVALID_BIT = 1 << 30 };

/* In an output before the call, to see whether the wrapper has written it. */
#define UNWRITTEN(Type) ((Type)(intptr_t)INT_MIN)

#define MEMBER_TO_ABI(name)                                                                        \
  if (value == FOREIGN_##name) return MPI_##name;
#define MEMBER_FROM_ABI(name)                                                                      \
  if (value == MPI_##name) return FOREIGN_##name;
#define ENUM_CONVERSIONS(kind, Type)                                                               \
  static inline Type kind##_to_abi(int value) {                                                    \
    EACH_##kind(MEMBER_TO_ABI) return (Type)(value == FOREIGN_UNDEFINED ? MPI_UNDEFINED            \
                                                                        : INVALID_CONSTANT);       \
  }                                                                                                \
  static inline int kind##_from_abi(Type constant) {                                               \
    const int value = (int)constant;                                                               \
    EACH_##kind(MEMBER_FROM_ABI) MEMBER_FROM_ABI(UNDEFINED) return INVALID_CONSTANT;               \
  }
EACH_ENUM(ENUM_CONVERSIONS)

#define BIT_TO_ABI(name) | (bits & FOREIGN_##name ? MPI_##name : 0)
#define BIT_FROM_ABI(name) | (bits & MPI_##name ? FOREIGN_##name : 0)
#define FOREIGN_BIT(name) | FOREIGN_##name
#define MASK_CONVERSIONS(kind)                                                                     \
  static inline int kind##_to_abi(int bits) {                                                      \
    return (bits & ~(0 EACH_##kind(FOREIGN_BIT)) ? INVALID_BIT : 0) EACH_##kind(BIT_TO_ABI);       \
  }                                                                                                \
  static inline int kind##_from_abi(int bits) { return 0 EACH_##kind(BIT_FROM_ABI); }
EACH_MASK(MASK_CONVERSIONS)

/* Exchanges two values, so that every value makes the round trip and none gains a meaning. */
#define EXCHANGED(value, a, b) ((value) == (a) ? (b) : (value) == (b) ? (a) : (value))

/* Both sides use three of -1 to -4 for special ranks. The two that are left over make a pair. */
#define SPARE_RANK(side) (-10 - side##_ANY_SOURCE - side##_PROC_NULL - side##_ROOT)
#define RANK_CONVERSION(name, from, to)                                                            \
  static inline int name(int rank) {                                                               \
    static const int special[] = {[~from##_ANY_SOURCE] = to##_ANY_SOURCE,                          \
                                  [~from##_PROC_NULL] = to##_PROC_NULL,                            \
                                  [~from##_ROOT] = to##_ROOT,                                      \
                                  [~SPARE_RANK(from)] = SPARE_RANK(to)};                           \
    return rank < 0 && rank >= -4 ? special[~rank] : rank;                                         \
  }
RANK_CONVERSION(rank_to_abi, FOREIGN, MPI)
RANK_CONVERSION(rank_from_abi, MPI, FOREIGN)

static inline int tag_to_abi(int tag) { return EXCHANGED(tag, FOREIGN_ANY_TAG, MPI_ANY_TAG); }
static inline int tag_from_abi(int tag) { return tag_to_abi(tag); }

static inline MPI_Offset view_offset_to_abi(MPI_Offset offset) {
  return EXCHANGED(offset, FOREIGN_DISPLACEMENT_CURRENT, MPI_DISPLACEMENT_CURRENT);
}

static inline int darg_to_abi(int darg) {
  return EXCHANGED(darg, FOREIGN_DISTRIBUTE_DFLT_DARG, MPI_DISTRIBUTE_DFLT_DARG);
}

static inline int darg_from_abi(int darg) { return darg_to_abi(darg); }

/* MPICH's Fortran has predefined keys of its own, which reach the C functions from there. */
#define KEY_IN_C(name)                                                                             \
  if (keyval == FORTRAN_##name) return FOREIGN_##name;
static inline int keyval_in_c(int keyval) { EACH_predefined_key(KEY_IN_C) return keyval; }

/* The keyvals that a wrapper makes are clear of the predefined ones on both sides. */
static inline int keyval_to_abi(int keyval) {
  const int key = predefined_key_to_abi(keyval_in_c(keyval));
  if (key != INVALID_CONSTANT) return key;
  const bool means_another = predefined_key_from_abi(keyval) != INVALID_CONSTANT;
  return keyval == FOREIGN_KEYVAL_INVALID || means_another ? MPI_KEYVAL_INVALID : keyval;
}
static inline int keyval_from_abi(int keyval) {
  return keyval == MPI_KEYVAL_INVALID ? FOREIGN_KEYVAL_INVALID : keyval;
}

/* Macros keep the pointer's const. */
#define BUFFER_TO_ABI(buffer) (HARDLY_EVER((buffer) == FOREIGN_IN_PLACE) ? MPI_IN_PLACE : (buffer))
#define weights_to_abi(weights)                                                                    \
  ((weights) == FOREIGN_UNWEIGHTED      ? MPI_UNWEIGHTED                                           \
   : (weights) == FOREIGN_WEIGHTS_EMPTY ? MPI_WEIGHTS_EMPTY                                        \
                                        : (weights))
#define weights_written(weights) (void)0

static inline void *bsend_buffer_to_abi(void *buffer) {
  return buffer == FOREIGN_BUFFER_AUTOMATIC ? MPI_BUFFER_AUTOMATIC : buffer;
}
#define bsend_address_to_abi(address) (address)
static inline void bsend_address_written(void *address) {
  void *buffer = NULL;
  if (address) memcpy(&buffer, address, sizeof buffer);
  if (buffer == MPI_BUFFER_AUTOMATIC)
    memcpy(address, &(void *){FOREIGN_BUFFER_AUTOMATIC}, sizeof buffer);
}

/* The tool interface's handles are the wrapper's own. */
#define t_enum_to_abi(handle) (handle)
#define t_cvar_handle_to_abi(handle) (handle)
#define t_pvar_session_to_abi(handle) (handle)
#define t_event_instance_to_abi(handle) (handle)
#define t_event_instance_from_abi(handle) (handle)
#define t_event_registration_to_abi(handle) (handle)
#define t_event_registration_from_abi(handle) (handle)
static inline MPI_T_pvar_handle t_pvar_handle_to_abi(MPI_T_pvar_handle handle) {
  return handle == FOREIGN_T_PVAR_ALL_HANDLES ? MPI_T_PVAR_ALL_HANDLES : handle;
}

/* What MPI_COMM_DUP_FN and its kin do. */
static inline int copy_attribute(void *value, void *copy, int *flag) {
  memcpy(copy, &value, sizeof value);
  *flag = 1;
  return FOREIGN_SUCCESS;
}

#pragma GCC visibility push(hidden)
/* Cuts the text to `limit` characters, the null included. `theirs` and `length` may be null. */
static inline void string_from_abi(char *theirs, const char *text, size_t limit, int *length) {
  const size_t used = strnlen(text, limit - 1);
  if (theirs) {
    memcpy(theirs, text, used);
    theirs[used] = '\0';
  }
  if (length) *length = (int)used;
}

/* Some predefined attributes point to a constant; the program gets a pointer to its own value. */
void attribute_written(void *attribute, int keyval);
#pragma GCC visibility pop

#endif
