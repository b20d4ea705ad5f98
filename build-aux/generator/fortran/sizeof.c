/* MPI_SIZEOF for mpif.h, which keeps to Fortran 95: one procedure for each type and rank. */
#include "fortran.h"

#include <stdio.h>

enum { MAX_RANK = 7 };

static const struct numeric_type {
  const char *name;
  int kind, size;
} types[] = {{"INTEGER", 1, 1}, {"INTEGER", 2, 2}, {"INTEGER", 4, 4}, {"INTEGER", 8, 8},
             {"REAL", 4, 4},    {"REAL", 8, 8},    {"COMPLEX", 4, 8}, {"COMPLEX", 8, 16}};

#define FOR_TYPES_AND_RANKS(type, rank)                                                            \
  FOR_EACH(struct numeric_type, type, types, sizeof types / sizeof *types)                         \
  for (int rank = 0; (rank) <= MAX_RANK; (rank)++)

static const char *procedure_name(const struct numeric_type *type, int rank) {
  return formatted("MPI_SIZEOF_%s%d_%d", type->name, type->kind, rank);
}

void print_sizeof_interface(void) {
  puts("      INTERFACE MPI_SIZEOF");
  FOR_TYPES_AND_RANKS(type, rank) {
    printf("      SUBROUTINE %s(X,SIZE,IERROR)\n      %s(%d) X%s\n"
           "      INTEGER SIZE,IERROR\n      END SUBROUTINE\n",
           procedure_name(type, rank), type->name, type->kind,
           rank ? formatted("(%.*s*)", 2 * (rank - 1), "1,1,1,1,1,1,") : "");
  }
  puts("      END INTERFACE");
}

void print_sizeof_procedures(void) {
  FOR_TYPES_AND_RANKS(type, rank) {
    const char *scalar = lower_case(procedure_name(type, 0));
    const char *head = formatted("void %s_(void *x, MPI_Fint *size, MPI_Fint *ierror)", scalar);
    if (rank > 0) {
      printf("EXPORT_SYNONYM(%s, %s);\n", lower_case(procedure_name(type, rank)), scalar);
      continue;
    }
    printf("\nEXPORTED %s;\n%s {\n  (void)x;\n  *size = %d;\n  *ierror = MPI_SUCCESS;\n}\n", head,
           head, type->size);
    printf("EXPORT_OTHER_SPELLINGS(%s);\n", scalar);
  }
}
