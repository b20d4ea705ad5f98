/* Shared by the files that print the libraries of another MPI's interface. In the C library "abi"
 * is our own mpi.h, and "foreign" is what the program was built with. */
#ifndef GENERATOR_FOREIGN_H
#define GENERATOR_FOREIGN_H

#include "../c/c_syntax.h"
#include "facts.h"

/* declarations.c */

/* The same function in the interface's types: foreign_comm, foreign_status, foreign_User_function.
 */
const struct function *in_foreign_types(const struct function *f);
/* "int foreign_Send(...)" */
const char *foreign_prototype(const struct function *f);
/* The C type of the interface's handles of this kind. */
const char *handle_representation(const struct kind *kind);

/* library.c */
bool has_front(const struct function *f);

/* conversion.c: one function of the library. */
void print_foreign_function(const struct function *f);

/* callback.c: from the program's function pointer to one for the wrapper. */
void print_foreign_callback(const struct function *callback);

/* name_patterns.c: exports the definition under each name that the pattern stands for. */
void print_exports(const char *pattern, const char *definition);

/* fortran_modules.c */
void print_module_symbols(const struct model *model);

#endif
