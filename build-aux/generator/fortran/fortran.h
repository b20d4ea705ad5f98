/* What the Fortran outputs share: which procedures each binding has, and how they are spelled. */
#ifndef GENERATOR_FORTRAN_H
#define GENERATOR_FORTRAN_H

#include "../model/model.h"

enum binding {
  F77, /* mpif.h and the mpi module: handles are integers */
  F08  /* the mpi_f08 module */
};

/* roles.c: what Fortran makes of each kind. */
enum role {
  ROLE_NUMBER,
  ROLE_INDEX,
  ROLE_ERROR,
  ROLE_KEYVAL,
  ROLE_WEIGHTS,
  ROLE_RANGES,
  ROLE_LOGICAL,
  ROLE_ANY_LOGICAL,
  ROLE_HANDLE,
  ROLE_CALLBACK,
  ROLE_STATE,
  ROLE_ATTRIBUTE,
  ROLE_BUFFER,
  ROLE_MEMORY,
  ROLE_ATTACHED_BUFFER,
  ROLE_DETACHED_BUFFER,
  ROLE_BASE_POINTER,
  ROLE_STRING,
  ROLE_STRINGS,
  ROLE_ARGUMENTS,
  ROLE_ARGUMENT_LISTS,
  ROLE_STATUS,
  ROLE_INTEGER_STATUS,
  ROLE_TYPED_STATUS,
};
/* These two fail with the line of what Fortran has no form for. */
enum role role_of(const struct parameter *p);
/* "integer(MPI_ADDRESS_KIND)" for "MPI_Aint". */
const char *number_type(const char *c_type, int line);
/* Whether an integer that is address-sized in C is a default INTEGER, as in MPI-1. */
bool is_narrow(const struct function *f, const struct parameter *p);
/* Whether the argument may have any type and rank. */
bool is_choice(const struct parameter *p, enum binding binding);
bool is_character(const struct parameter *p);

/* procedures.c */
char *lower_case(const char *name);
bool has_binding(const struct function *f, enum binding binding);
bool has_ierror(const struct function *f);
/* Whether it is a function, and no subroutine. */
bool has_result(const struct function *f);
bool is_fortran_argument(const struct parameter *p);
#define FOR_ARGUMENTS(p, f) FOR_PARAMETERS(p, f) if (is_fortran_argument(p))

/* How a procedure gets its buffers. */
enum buffer_form {
  ADDRESSES,
  OWN_DESCRIPTORS, /* the compiler's */
  C_DESCRIPTORS,   /* it is BIND(C) */
};
/* Whether it also has a BIND(C) form. gfortran 11 and earlier need that for a buffer that stays in
 * use: nothing tells their copy of a(:)%x, which is gone when the call returns, from a variable. */
bool has_bind_c_form(const struct function *f);
enum buffer_form buffer_form_of(const struct function *f, enum binding binding);
/* The standard's name for the linker, such as "MPI_Send_c_f08ts". */
const char *specific_name(const struct function *f, enum binding binding);

/* syntax.c */
enum dialect {
  WITH_INTEGER_HANDLES,
  WITH_C_POINTERS, /* the same, but a base pointer is a TYPE(C_PTR) */
  WITH_TYPED_HANDLES,
};
/* The names between the parentheses, on continuation lines as needed. */
const char *dummy_arguments(const struct function *f);
void print_declarations(const struct function *f, enum dialect dialect);

/* constants.c */
void print_integer_constants(const struct model *model);
void print_handle_constants(const struct model *model, enum binding binding);
void print_shared_sentinels(const struct model *model);
void print_status_sentinels(const struct model *model, enum binding binding);
void print_predefined_callbacks(const struct model *model, enum binding binding);
void print_abilities(enum binding binding);

/* sizeof.c */
void print_sizeof_interface(void);
void print_sizeof_procedures(void);

/* entry.c: one procedure, written in C. */
struct procedure {
  const struct function *f;
  const char *name;   /* for the linker */
  const char *prefix; /* of the C function that it calls: "" or "P" */
  enum binding binding;
  enum buffer_form buffers;
  bool for_tools;       /* only a tool calls it */
  const char *fallback; /* if it takes shortcuts: the statement for when one is closed */
};
void print_procedure(const struct model *model, struct procedure procedure);

#endif
