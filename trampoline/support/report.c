#include "report.h"

#include "variables.h"

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* One write, so that the lines of several ranks do not interleave. */
__attribute__((format(printf, 1, 0))) static void print_line(const char *format, va_list values) {
  char text[3 * PATH_MAX];
  (void)vsnprintf(text, sizeof text, format, values);
  (void)dprintf(STDERR_FILENO, "mpitrampoline: %s\n", text);
}

void report_fatal(const char *format, ...) {
  (void)fflush(NULL);
  va_list values;
  va_start(values, format);
  print_line(format, values);
  va_end(values);
  /* Exit handlers would call the MPI that we failed to give them. */
  _exit(EXIT_FAILURE);
}

void report_warning(const char *format, ...) {
  va_list values;
  va_start(values, format);
  print_line(format, values);
  va_end(values);
}

void report_verbose(const char *format, ...) {
  if (!variable_is_on("MPITRAMPOLINE_VERBOSE")) return;
  va_list values;
  va_start(values, format);
  print_line(format, values);
  va_end(values);
}
