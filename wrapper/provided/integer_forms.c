/* Where a handle is an int, the vendor may have c2f and f2c as macros only. The standard ABI has
 * toint and fromint in their place. */
#include "provided.h"

#define CASTS(Name, kind, Type)                                                                    \
  static MPI_Fint kind##_as_int(Type handle) { return (MPI_Fint)BITS(handle); }                    \
  static Type int_as_##kind(MPI_Fint value) { return (Type)BITS(value); }
EACH_HANDLE_TYPE(CASTS)

#define PROVIDE_CASTS(Name, kind, Type)                                                            \
  if (sizeof(Type) == sizeof(MPI_Fint)) {                                                          \
    PROVIDE(Name##_c2f, kind##_as_int);                                                            \
    PROVIDE(Name##_f2c, int_as_##kind);                                                            \
  } else {                                                                                         \
    PROVIDE(Name##_c2f, (MPI_Fint(*)(Type))find_vendor_symbol("PMPI_" #Name "_toint"));            \
    PROVIDE(Name##_f2c, (Type(*)(MPI_Fint))find_vendor_symbol("PMPI_" #Name "_fromint"));          \
  }

void provide_integer_forms(void) { EACH_HANDLE_TYPE(PROVIDE_CASTS) }
