/* Blank-padded strings. `length` is the one that the Fortran compiler passes. */
#ifndef FORTRAN_CHARACTERS_H
#define FORTRAN_CHARACTERS_H

#include "fortran_call.h"

/* Without trailing blanks. */
char *string_to_c(struct call *call, const char *string, size_t length);
/* Without leading blanks either. */
char *word_to_c(struct call *call, const char *string, size_t length);

/* Room for `limit` characters and a null character. */
char *string_space(struct call *call, int limit);
/* 0 stays 0, as it asks for the length alone. */
int size_with_null(int limit);
void string_from_c(char *string, size_t length, const char *c_string);

char **commands_to_c(struct call *call, const char *commands, size_t length, int count);
/* A blank string ends a list of arguments. In `argvs` each command has a row. */
char **argv_to_c(struct call *call, const char *argv, size_t length);
char ***argvs_to_c(struct call *call, const char *argvs, size_t length, int count);

#endif
