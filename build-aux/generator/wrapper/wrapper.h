/* Shared by the files that print the wrapper's functions. */
#ifndef GENERATOR_WRAPPER_H
#define GENERATOR_WRAPPER_H

#include "../c/c_syntax.h"

/* wrapper.c. These give C expressions for use inside the function, on the given side. */

const char *to_vendor(const struct parameter *p, const char *value);
/* Where the function's errors are raised: a `struct site`. */
const char *site_of(const struct function *f, enum side side);
/* Which of its errors have an object: an `enum error_scope`. */
const char *error_scope(const struct function *f);
/* The statements that declare and begin `call`. */
const char *begin_call(const struct function *f, enum side side);
const char *length_of(const struct function *f, const struct parameter *p, enum side side);
/* `used` if the standard says that the argument counts in this call, else `ignored`. */
const char *if_significant(const struct function *f, const struct parameter *p, enum side side,
                           const char *used, const char *ignored);

/* Whether the standard lets this buffer be MPI_IN_PLACE. */
bool may_be_in_place(const struct function *f, const struct parameter *p);
/* Vendors refuse a marker for a datatype that they lack when it describes a buffer, but not all of
 * them do in a constructor or a query. */
bool checks_datatypes(const struct function *f);

/* conversion.c: one function of the table. */
void print_conversion(const struct function *f);
/* The same as direct_NAME, which leaves the error code as it is. */
void print_direct_conversion(const struct function *f);

/* direct.c */
bool has_direct_form(const struct function *f);
void print_direct_functions(const struct model *model);

/* callback.c: from the program's function pointer to one for the vendor. */
const char *callback_prototype(const struct function *callback);
void print_callback(const struct model *model, const struct function *callback);

#endif
