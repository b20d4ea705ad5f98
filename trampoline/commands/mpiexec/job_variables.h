/* The options that set variables, and how the whole environment reaches every rank. */
#ifndef TRAMPOLINE_JOB_VARIABLES_H
#define TRAMPOLINE_JOB_VARIABLES_H

#include "command_line.h"
#include "words.h"

/* Before the others. It changes this process's environment. */
void forward_environment(struct command_line *line, enum dialect dialect, bool is_covered);
/* The launcher's options for the program whose own begin at `first`. They take the place of all
 * that is_about_variables. `also` are further names that it must get, ended by a null. */
void add_variables(const struct command_line *line, const struct argument *first,
                   enum dialect dialect, const char *const also[], struct words *output);
bool is_about_variables(const struct argument *option);

#endif
