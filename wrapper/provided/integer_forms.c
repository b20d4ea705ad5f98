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

/* Our own sessions, where the header has pointers and the library has no sessions. */
static MPI_Fint session_as_number(MPI_Session session) {
  return (MPI_Fint)(BITS(session) - BITS(MPI_SESSION_NULL));
}
static MPI_Session number_as_session(MPI_Fint number) {
  return (MPI_Session)(BITS(MPI_SESSION_NULL) + (uint32_t)number);
}

void provide_integer_forms(void) {
  EACH_HANDLE_TYPE(PROVIDE_CASTS)
  PROVIDE(Session_c2f, session_as_number);
  PROVIDE(Session_f2c, number_as_session);
}
