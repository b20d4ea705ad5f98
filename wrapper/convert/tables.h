/* The functions that the program calls, for each kind of handle, in strcmp order. */
#ifndef WRAPPER_TABLES_H
#define WRAPPER_TABLES_H

#include <mpitrampoline-wrapper.h>

struct table {
  struct mpt_function *functions;
  size_t count;
  void (*end_direct_mode)(void);
};
extern const struct table late_table __attribute__((visibility("hidden")));
extern const struct table constant_table __attribute__((visibility("hidden")));

#endif
