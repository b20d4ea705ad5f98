/* All that the trampoline ever prints. It goes to stderr, one line a message. */
#ifndef TRAMPOLINE_REPORT_H
#define TRAMPOLINE_REPORT_H

/* Prints the message and ends the process with status 1. */
_Noreturn void report_fatal(const char *format, ...) __attribute__((format(printf, 1, 2)));
void report_warning(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* Prints the message if MPITRAMPOLINE_VERBOSE is on. */
void report_verbose(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
