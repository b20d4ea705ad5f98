/* The first libraries with large-count functions still keep these counts in an int: they abort or
 * move the wrong data. Their int forms work, and ours are built on those. */
#include "quirks.h"

#define WITHDRAW(Name) REPLACE(Name##_c, NULL)
#define WITHDRAW_ACCESS(verb)                                                                      \
  (WITHDRAW(File_##verb), WITHDRAW(File_i##verb), WITHDRAW(File_##verb##_at),                      \
   WITHDRAW(File_i##verb##_at), WITHDRAW(File_##verb##_shared), WITHDRAW(File_i##verb##_shared),   \
   WITHDRAW(File_##verb##_all), WITHDRAW(File_i##verb##_all), WITHDRAW(File_##verb##_all_begin),   \
   WITHDRAW(File_##verb##_at_all), WITHDRAW(File_i##verb##_at_all),                                \
   WITHDRAW(File_##verb##_at_all_begin), WITHDRAW(File_##verb##_ordered),                          \
   WITHDRAW(File_##verb##_ordered_begin))

/* The darray of Intel MPI misplaces elements past INT_MAX, and MPICH 4.0 aborts on any such
 * datatype in a file view. Without this function, all the constructors are provided. */
void withdraw_large_constructors(void) { WITHDRAW(Type_get_contents); }

void withdraw_large_file_access(void) { WITHDRAW_ACCESS(read), WITHDRAW_ACCESS(write); }

void withdraw_large_one_sided(void) {
  WITHDRAW(Put), WITHDRAW(Get), WITHDRAW(Accumulate), WITHDRAW(Get_accumulate);
  WITHDRAW(Rput), WITHDRAW(Rget), WITHDRAW(Raccumulate), WITHDRAW(Rget_accumulate);
}

void withdraw_large_allgatherv(void) {
  WITHDRAW(Allgatherv), WITHDRAW(Iallgatherv), WITHDRAW(Allgatherv_init);
}
