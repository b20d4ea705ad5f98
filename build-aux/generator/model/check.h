/* What the parser checks beyond the form of a single line. */
#ifndef GENERATOR_CHECK_H
#define GENERATOR_CHECK_H

#include "model.h"

extern const char *checked_path;

/* Prints "PATH:LINE: cause" and ends the program. Line 0 is the whole file. */
_Noreturn void fail_at_line(int line, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

void check_constant(const struct model *model, const struct group *group,
                    const struct constant *constant, int line);
void check_parameters(const struct function *f);
void check_functions(const struct model *model);

#endif
