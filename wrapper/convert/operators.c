/* A reduction runs far more often than other callbacks, and a libffi closure costs some 570
 * instructions. So the first 256 distinct functions are reached through plain C. */
#include "convert.h"

/* Serves MPI_User_function and its large-count form: the length is passed on unread. */
typedef void our_reduction(void *in, void *inout, void *length, abi_handle *datatype);
typedef void their_reduction(void *in, void *inout, void *length, MPI_Datatype *datatype);

/* 0 to 255, in hexadecimal. */
#define FOUR(X, row, a, b, c, d) X(row##a) X(row##b) X(row##c) X(row##d)
#define ROW(X, row)                                                                                \
  FOUR(X, row, 0, 1, 2, 3)                                                                         \
  FOUR(X, row, 4, 5, 6, 7) FOUR(X, row, 8, 9, a, b) FOUR(X, row, c, d, e, f)
#define FOUR_ROWS(X, a, b, c, d) ROW(X, 0x##a) ROW(X, 0x##b) ROW(X, 0x##c) ROW(X, 0x##d)
#define EACH_PLACE(X)                                                                              \
  FOUR_ROWS(X, 0, 1, 2, 3)                                                                         \
  FOUR_ROWS(X, 4, 5, 6, 7) FOUR_ROWS(X, 8, 9, a, b) FOUR_ROWS(X, c, d, e, f)
enum { PLACES = 256 };

/* Each is written once, before the vendor learns of its entrance. */
static our_reduction *functions[PLACES];

#define ENTRANCE(place)                                                                            \
  static void enter_##place(void *in, void *inout, void *length, MPI_Datatype *datatype) {         \
    abi_handle ours = datatype_from_vendor(*datatype);                                             \
    READ_RACING(functions[place])(in, inout, length, &ours);                                       \
  }
EACH_PLACE(ENTRANCE)

#define ADDRESS(place) enter_##place,
static their_reduction *const entrances[PLACES] = {EACH_PLACE(ADDRESS)};

mpt_address CONVERTED(quick_User_function)(mpt_address function) {
  if (SAME_HANDLES(MPI_Datatype) || !function) return function;
  our_reduction *const wanted = (our_reduction *)function;
  for (int place = 0; place < PLACES; place++) {
    our_reduction *holder = __atomic_load_n(&functions[place], __ATOMIC_ACQUIRE);
    if ((!holder && __atomic_compare_exchange_n(&functions[place], &holder, wanted, false,
                                                __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE)) ||
        holder == wanted)
      return (mpt_address)entrances[place];
  }
  return NULL;
}
