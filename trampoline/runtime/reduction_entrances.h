/* A reduction runs far more often than other callbacks, and a libffi closure costs some 570
 * instructions. So the first 256 distinct functions of a program are reached through plain C. An
 * entrance belongs to its function for good. Any thread may ask for one. */
#ifndef RUNTIME_REDUCTION_ENTRANCES_H
#define RUNTIME_REDUCTION_ENTRANCES_H

#include "runtime.h"

/* The later ones share their code, which costs a call a few instructions and saves build time. */
enum { ENTRANCE_COUNT = 256, INLINED_ENTRANCES = 16 };

/* The place of `function` in the list, where it is added if need be; -1 if the list is full. */
static inline int claim_entrance(mpt_address functions[ENTRANCE_COUNT], mpt_address function) {
  for (int place = 0; place < ENTRANCE_COUNT; place++) {
    mpt_address holder = __atomic_load_n(&functions[place], __ATOMIC_ACQUIRE);
    if ((!holder && __atomic_compare_exchange_n(&functions[place], &holder, function, false,
                                                __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE)) ||
        holder == function)
      return place;
  }
  return -1;
}

/* X(0x00, ...) to X(0xff, ...). */
/* clang-format off */
#define ENTRANCE_ROW(X, row, ...)                                                                  \
  X(row##0, __VA_ARGS__) X(row##1, __VA_ARGS__) X(row##2, __VA_ARGS__) X(row##3, __VA_ARGS__)      \
  X(row##4, __VA_ARGS__) X(row##5, __VA_ARGS__) X(row##6, __VA_ARGS__) X(row##7, __VA_ARGS__)      \
  X(row##8, __VA_ARGS__) X(row##9, __VA_ARGS__) X(row##a, __VA_ARGS__) X(row##b, __VA_ARGS__)      \
  X(row##c, __VA_ARGS__) X(row##d, __VA_ARGS__) X(row##e, __VA_ARGS__) X(row##f, __VA_ARGS__)
#define FOUR_ENTRANCE_ROWS(X, a, b, c, d, ...)                                                     \
  ENTRANCE_ROW(X, 0x##a, __VA_ARGS__) ENTRANCE_ROW(X, 0x##b, __VA_ARGS__)                          \
  ENTRANCE_ROW(X, 0x##c, __VA_ARGS__) ENTRANCE_ROW(X, 0x##d, __VA_ARGS__)
#define EACH_ENTRANCE(X, ...)                                                                      \
  FOUR_ENTRANCE_ROWS(X, 0, 1, 2, 3, __VA_ARGS__) FOUR_ENTRANCE_ROWS(X, 4, 5, 6, 7, __VA_ARGS__)    \
  FOUR_ENTRANCE_ROWS(X, 8, 9, a, b, __VA_ARGS__) FOUR_ENTRANCE_ROWS(X, c, d, e, f, __VA_ARGS__)
/* clang-format on */

/* The length passes unread, so one entrance serves MPI_User_function and its large-count form. */
#define DEFINE_ENTRANCE(place, is_quick)                                                           \
  static void enter_##place(void *in, void *inout, void *length, const MPI_Datatype *datatype) {   \
    if ((place) < INLINED_ENTRANCES && LIKELY(is_quick(*datatype)))                                \
      enter(in, inout, length, datatype, place);                                                   \
    else                                                                                           \
      enter_slowly(in, inout, length, datatype, place);                                            \
  }
#define ENTRANCE_ADDRESS(place, unused) (mpt_address) enter_##place,

/* Defines entrance_to(function), for a program whose datatypes are `Datatype`. It gives null for
 * null, and when the entrances have run out. `is_quick` tells the datatypes that `to_program`
 * converts without a call: an entrance then saves no registers. */
#define ALWAYS_QUICK(datatype) true
#define DEFINE_REDUCTION_ENTRANCES(Datatype, to_program, is_quick)                                 \
  static mpt_address entered_functions[ENTRANCE_COUNT];                                            \
  static inline __attribute__((always_inline)) void enter(                                         \
      void *in, void *inout, void *length, const MPI_Datatype *datatype, int place) {              \
    Datatype converted = to_program(*datatype);                                                    \
    ((void (*)(void *, void *, void *, Datatype *))READ_RACING(entered_functions[place]))(         \
        in, inout, length, &converted);                                                            \
  }                                                                                                \
  __attribute__((noinline)) static void enter_slowly(void *in, void *inout, void *length,          \
                                                     const MPI_Datatype *datatype, int place) {    \
    enter(in, inout, length, datatype, place);                                                     \
  }                                                                                                \
  EACH_ENTRANCE(DEFINE_ENTRANCE, is_quick)                                                         \
  static mpt_address entrance_to(mpt_address function) {                                           \
    static const mpt_address entrances[] = {EACH_ENTRANCE(ENTRANCE_ADDRESS, 0)};                   \
    const int place = function ? claim_entrance(entered_functions, function) : -1;                 \
    return place < 0 ? NULL : entrances[place];                                                    \
  }

#endif
