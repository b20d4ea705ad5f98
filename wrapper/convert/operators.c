/* A reduction runs far more often than other callbacks, and a libffi closure costs some 570
 * instructions. So the first few distinct functions are reached through plain C. */
#include "convert.h"

#include <stdatomic.h>

/* Serves MPI_User_function and its large-count form: the length is passed on unread. */
typedef void our_reduction(void *in, void *inout, void *length, abi_handle *datatype);
typedef void their_reduction(void *in, void *inout, void *length, MPI_Datatype *datatype);

#define EIGHT(X, row)                                                                              \
  X(row##0) X(row##1) X(row##2) X(row##3) X(row##4) X(row##5) X(row##6) X(row##7)
#define EACH_PLACE(X) EIGHT(X, 0) EIGHT(X, 01) /* 0 to 15, in octal */
enum { PLACES = 16 };

static our_reduction *_Atomic functions[PLACES];

#define ENTRANCE(place)                                                                            \
  static void enter_##place(void *in, void *inout, void *length, MPI_Datatype *datatype) {         \
    abi_handle ours = datatype_from_vendor(*datatype);                                             \
    atomic_load (&functions[place])(in, inout, length, &ours);                                     \
  }
EACH_PLACE(ENTRANCE)

#define ADDRESS(place) enter_##place,
static their_reduction *const entrances[PLACES] = {EACH_PLACE(ADDRESS)};

mpt_address CONVERTED(quick_User_function)(mpt_address function) {
  if (SAME_HANDLES(MPI_Datatype) || !function) return function;
  our_reduction *const wanted = (our_reduction *)function;
  for (int place = 0; place < PLACES; place++) {
    our_reduction *holder = NULL;
    if (atomic_compare_exchange_strong(&functions[place], &holder, wanted) || holder == wanted)
      return (mpt_address)entrances[place];
  }
  return NULL;
}
