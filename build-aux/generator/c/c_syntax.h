/* Spells the model's functions in C. */
#ifndef GENERATOR_C_SYNTAX_H
#define GENERATOR_C_SYNTAX_H

#include "../model/model.h"

enum side {
  PUBLIC,  /* the types of our mpi.h */
  PROGRAM, /* the same, under the names that they have beside a vendor's mpi.h */
  VENDOR   /* the types of the vendor's mpi.h */
};

/* "MPI_Comm": the type of one element, with no pointer. */
const char *element_type(const struct parameter *p, enum side side);
bool by_address(const struct parameter *p);
const char *parameter_list(const struct function *f, enum side side);
const char *argument_list(const struct function *f);
const char *return_type(const struct function *f, enum side side);
/* "int NAME(MPI_Comm comm)" */
const char *prototype(const struct function *f, const char *name, enum side side);
/* "SELDOM " or nothing, to stand before a definition. */
const char *effort(const struct function *f);
/* "(void)a; (void)b; " */
const char *discard_arguments(const struct function *f);

/* The parameter whose error handler sees the function's errors, or null. */
const struct parameter *error_parameter(const struct function *f);
/* The matching member of `enum mpt_object`. */
const char *error_object_kind(const struct function *f);

#endif
