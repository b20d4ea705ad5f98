/* What the Fortran outputs share: which procedures each binding has, and how they are spelled. */
#ifndef GENERATOR_FORTRAN_H
#define GENERATOR_FORTRAN_H

#include "../model/model.h"

enum binding {
  F77, /* mpif.h and the mpi module: handles are integers */
  F08  /* the mpi_f08 module */
};

/* fortran_procedures.c */
char *lower_case(const char *name);
bool is_large_form(const struct function *f);
bool has_binding(const struct function *f, enum binding binding);
bool has_ierror(const struct function *f);
bool is_fortran_argument(const struct function *f, const struct parameter *p);
/* Whether the argument may have any type and rank. */
bool is_choice(const struct parameter *p, enum binding binding);
bool is_character(const struct parameter *p);
/* Whether an integer that is address-sized in C is a default INTEGER, as in MPI-1. */
bool is_narrow(const struct function *f, const struct parameter *p);
bool takes_descriptors(const struct function *f, enum binding binding);
/* Whether it is BIND(C) under its specific name. For any other procedure, gfortran passes a section
 * such as a(:)%x as a copy that is gone when the call returns. */
bool is_bound_to_c(const struct function *f, enum binding binding);
/* The standard's name for the linker, such as "MPI_Send_c_f08ts". */
const char *specific_name(const struct function *f, enum binding binding);

/* fortran_syntax.c */
enum dialect {
  WITH_INTEGER_HANDLES,
  WITH_C_POINTERS, /* the same, but a base pointer is a TYPE(C_PTR) */
  WITH_TYPED_HANDLES,
  INTEROPERABLE /* the same, but the length of a string is an argument */
};
/* The names between the parentheses, on continuation lines as needed. */
const char *dummy_arguments(const struct function *f);
void print_declarations(const struct function *f, enum dialect dialect);

/* fortran_constants.c */
void print_integer_constants(const struct model *model);
void print_handle_constants(const struct model *model, enum binding binding);
void print_shared_sentinels(void);
void print_status_sentinels(enum binding binding);
void print_predefined_callbacks(const struct model *model, enum binding binding);
void print_abilities(enum binding binding);

/* fortran_sizeof.c */
void print_sizeof_interface(void);
void print_sizeof_procedures(void);

/* fortran_arguments.c: the C that turns Fortran's arguments into C's. */
struct conversion {
  const char *before, *arguments, *after;
};
struct conversion convert_arguments(const struct function *f, enum binding binding);

#endif
