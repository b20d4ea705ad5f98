/* The sentinels of our own bindings, and what each is in C. */
#include "special_values.h"

#include "linker_names.h"
#include "sentinels.h"

/* C ignores one status and many by the same null pointer, so programs may mix the names up. */
#define EACH_SENTINEL(X)                                                                           \
  X(bottom, MPI_BOTTOM)                                                                            \
  X(in_place, MPI_IN_PLACE)                                                                        \
  X(status_ignore, MPI_STATUS_IGNORE)                                                              \
  X(statuses_ignore, MPI_STATUSES_IGNORE)                                                          \
  X(f08_status_ignore, MPI_STATUS_IGNORE)                                                          \
  X(f08_statuses_ignore, MPI_STATUSES_IGNORE)                                                      \
  X(buffer_automatic, MPI_BUFFER_AUTOMATIC)                                                        \
  X(errcodes_ignore, MPI_ERRCODES_IGNORE)                                                          \
  X(unweighted, MPI_UNWEIGHTED)                                                                    \
  X(weights_empty, MPI_WEIGHTS_EMPTY)                                                              \
  X(argv_null, MPI_ARGV_NULL)                                                                      \
  X(argvs_null, MPI_ARGVS_NULL)

/* The other spellings of the blocks in sentinels.c. They are no aliases, which would part when a
 * program has its own copy of one. */
#define DEFINE_SPELLINGS(name, in_c)                                                               \
  EXPORTED _Alignas(64) __typeof__(mpitrampoline_##name##_) mpitrampoline_##name = {1};            \
  EXPORTED _Alignas(64) __typeof__(mpitrampoline_##name##_) mpitrampoline_##name##__ = {1};
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
EACH_SENTINEL(DEFINE_SPELLINGS)

#define LIST_SPELLINGS(name, in_c)                                                                 \
  {&mpitrampoline_##name##_, in_c}, {&mpitrampoline_##name, in_c},                                 \
      {&mpitrampoline_##name##__, in_c},
const struct sentinel sentinels[] = {EACH_SENTINEL(LIST_SPELLINGS){NULL, NULL}};
