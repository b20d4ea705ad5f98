/* Respells the common options of job scripts for the launcher at hand. */
#ifndef TRAMPOLINE_TRANSLATE_H
#define TRAMPOLINE_TRANSLATE_H

#include "command_line.h"

/* That of the first kind of launcher in a wrapper's started_by, which may be null. */
enum dialect dialect_of(const char *started_by);

/* The argument vector for the launcher, for which it also sets the environment. Ends the process
 * with a message if an option cannot be respelled. */
char **translate_arguments(char **argv, enum dialect dialect);

#endif
