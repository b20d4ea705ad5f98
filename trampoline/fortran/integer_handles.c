#include "integer_handles.h"

uintptr_t predefined_handles[PREDEFINED_HANDLES];

#define STORE(variable, value) __atomic_store_n(&(variable), value, __ATOMIC_RELAXED)

/* The first handle that is not predefined shows which sort of vendor this is. One that has pointers
 * numbers them from 0, and gives null for a number that it does not know. */
#define LEARNING_CONVERSIONS(kind, Type, Infix)                                                    \
  uint32_t kind##_integer_limit;                                                                   \
                                                                                                   \
  static Type first_##kind(int value) {                                                            \
    Type handle = PMPI_##Infix##_fromint(value);                                                   \
    if (!handle) return handle;                                                                    \
    if ((uintptr_t)handle == (uint32_t)value - HANDLE_OFFSET &&                                    \
        (uintptr_t)handle >= HANDLE_OFFSET)                                                        \
      STORE(kind##_integer_limit, -(uint32_t)HANDLE_OFFSET);                                       \
    STORE(kind##_from_integer, PMPI_##Infix##_fromint);                                            \
    return handle;                                                                                 \
  }                                                                                                \
  Type (*kind##_from_integer)(int) = first_##kind;                                                 \
                                                                                                   \
  Type first_predefined_##kind(MPI_Fint value) {                                                   \
    Type handle = PMPI_##Infix##_fromint(value);                                                   \
    STORE(predefined_handles[value], (uintptr_t)handle);                                           \
    return handle;                                                                                 \
  }
EACH_FREQUENT_KIND(LEARNING_CONVERSIONS)
