/* All that the trampoline ever prints. It goes to stderr, one line a message. */
#ifndef TRAMPOLINE_REPORT_H
#define TRAMPOLINE_REPORT_H

#include <stdbool.h>

/* Prints the message and ends the process with status 1. */
_Noreturn void report_fatal(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* Prints the message if MPITRAMPOLINE_VERBOSE is on. */
void report_verbose(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* A variable is off when it is unset, empty or "0", and in a set-user-ID program. */
bool variable_is_on(const char *name);

#endif
