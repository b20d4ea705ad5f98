/* Handles as integers, for c2f and toint alike. With either table a predefined handle is the
 * standard ABI's integer; the vendor's own integers move past those. */
#include "convert.h"

enum { INTEGER_OFFSET = 4096 };

#define INTEGER_FORMS(Name, kind, Type)                                                            \
  MPI_Fint CONVERTED(Name##_c2f)(abi_handle handle) {                                              \
    Type const theirs = kind##_to_vendor(handle);                                                  \
    const abi_handle constant = kind##_constant(theirs);                                           \
    if (constant) return (MPI_Fint)constant;                                                       \
    return (MPI_Fint)((unsigned)AWAKE(Name##_c2f)(theirs) + INTEGER_OFFSET);                       \
  }                                                                                                \
  abi_handle CONVERTED(Name##_f2c)(MPI_Fint value) {                                               \
    const unsigned number = (unsigned)value;                                                       \
    if (number >= INTEGER_OFFSET)                                                                  \
      return kind##_from_vendor(AWAKE(Name##_f2c)((MPI_Fint)(number - INTEGER_OFFSET)));           \
    if (number >= PREDEFINED_LIMIT) return 0;                                                      \
    return CONSTANT_HANDLES ? number : predefined[number];                                         \
  }
EACH_HANDLE_TYPE(INTEGER_FORMS)
