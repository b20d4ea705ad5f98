/* The definitions behind the further symbols of a vendor's Fortran modules. */
#ifndef FOREIGN_MODULE_SUPPORT_H
#define FOREIGN_MODULE_SUPPORT_H

#include <mpi.h>

/* A typed handle is one integer in memory. */
static inline MPI_Fint handles_are_equal(const MPI_Fint *a, const MPI_Fint *b) { return *a == *b; }
static inline MPI_Fint handles_differ(const MPI_Fint *a, const MPI_Fint *b) { return *a != *b; }

static inline void do_nothing(void) {}

#define SIZE_IS(bytes)                                                                             \
  static inline void size_is_##bytes(const void *x, MPI_Fint *size, MPI_Fint *ierror) {            \
    (void)x;                                                                                       \
    *size = bytes;                                                                                 \
    if (ierror) *ierror = MPI_SUCCESS;                                                             \
  }
SIZE_IS(1)
SIZE_IS(2)
SIZE_IS(4)
SIZE_IS(8)
SIZE_IS(16)
SIZE_IS(32)

/* What gfortran needs to hold a derived type in a polymorphic variable. */
struct type_table {
  int hash; /* for SELECT TYPE, which cannot name these types */
  size_t size;
  const void *extends, *default_value;
  void (*copy)(const void *from, void *to);
  void (*finalize)(void), (*deallocate)(void);
};

#define DERIVED_TYPE(module, type, Type)                                                           \
  static void copy_##type(const void *from, void *to) { *(Type *)to = *(const Type *)from; }       \
  EXPORT_AS(__##module##_MOD___copy_##type, copy_##type);                                          \
  EXPORTED Type __##module##_MOD___def_init_##type;                                                \
  EXPORTED struct type_table __##module##_MOD___vtab_##type = {                                    \
      0, sizeof(Type), NULL, &__##module##_MOD___def_init_##type, copy_##type, NULL, NULL}

#endif
