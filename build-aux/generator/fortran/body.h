/* The C that turns a Fortran procedure's arguments into C's and back. The helpers that it calls
 * are in trampoline/fortran/. For an argument x, c_x is its value in C. */
#ifndef GENERATOR_FORTRAN_BODY_H
#define GENERATOR_FORTRAN_BODY_H

#include "fortran.h"

struct body {
  const struct model *model;
  struct procedure procedure;
  const struct function *f;
  /* Statements. The call record begins after the handles, and buffers may need all the rest. */
  const char *handles, *before, *buffers, *after;
  const char *arguments[MAX_PARAMETERS];
  bool has_call_record;
};

#define ADD(body, part, ...)                                                                       \
  ((body)->part = formatted("%s  %s\n", (body)->part, formatted(__VA_ARGS__)))

/* arguments.c */
void convert_arguments(struct body *body);

/* body.c */
/* "&call", which the procedure then declares. */
const char *call_record(struct body *body);
/* The value of a LENGTH of mpi-abi.txt. */
const char *length_value(struct body *body, const struct parameter *p, const char *length);
/* "a && b" for when the standard says that the argument counts, or "" if it always does. */
const char *significance(struct body *body, const struct parameter *p);

/* Each of these adds the statements for one parameter, and gives C's argument. */
const char *convert_handle(struct body *body, const struct parameter *p);
const char *convert_choice(struct body *body, const struct parameter *p);
const char *convert_characters(struct body *body, const struct parameter *p);

#endif
