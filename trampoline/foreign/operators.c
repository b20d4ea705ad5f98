/* A libffi closure would cost a reduction some 500 instructions, so the first functions that a
 * program makes operators of get doors written in C. */
#include "conversions.h"

#include <stdatomic.h>

/* The length is an int or an MPI_Count, and passes unread. */
typedef void their_function(void *in, void *inout, void *length, foreign_datatype *datatype);

#define FOUR(X, high) X(high##0) X(high##1) X(high##2) X(high##3)
#define EACH_DOOR(X) FOUR(X, a) FOUR(X, b) FOUR(X, c) FOUR(X, d) FOUR(X, e) FOUR(X, f)

#define DOOR(name)                                                                                 \
  static _Atomic mpt_address behind_##name;                                                        \
  static void door_##name(void *in, void *inout, void *length, const MPI_Datatype *datatype) {     \
    foreign_datatype theirs = datatype_from_abi(*datatype);                                        \
    ((their_function *)behind_##name)(in, inout, length, &theirs);                                 \
  }
EACH_DOOR(DOOR)

static bool takes(_Atomic mpt_address *behind, mpt_address function) {
  mpt_address holder = NULL;
  return atomic_compare_exchange_strong(behind, &holder, function) || holder == function;
}

#define TRY_DOOR(name)                                                                             \
  if (takes(&behind_##name, function)) return (mpt_address)door_##name;

mpt_address quick_User_function(mpt_address function) {
  if (!function) return NULL;
  EACH_DOOR(TRY_DOOR)
  return NULL;
}
