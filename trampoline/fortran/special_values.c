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
static const struct sentinel {
  void *in_fortran, *in_c;
} sentinels[] = {EACH_SENTINEL(LIST_SPELLINGS)};

bool may_be_sentinel[UINT16_MAX + 1];

__attribute__((constructor)) static void mark_sentinels(void) {
  for (size_t i = 0; i < LENGTH(sentinels); i++)
    may_be_sentinel[(uint16_t)(uintptr_t)sentinels[i].in_fortran] = true;
}

void *sentinel_to_c(void *address) {
  for (size_t i = 0; i < LENGTH(sentinels); i++)
    if (address == sentinels[i].in_fortran) return sentinels[i].in_c;
  return address;
}

/* The spelling that the program has attached. */
static void *automatic_buffer = &mpitrampoline_buffer_automatic_;

void *attached_buffer(void *buffer) {
  void *in_c = address_to_c(buffer);
  if (in_c == MPI_BUFFER_AUTOMATIC) __atomic_store_n(&automatic_buffer, buffer, __ATOMIC_RELAXED);
  return in_c;
}

void *detached_buffer(void *buffer) {
  return buffer == MPI_BUFFER_AUTOMATIC ? READ_RACING(automatic_buffer) : buffer;
}
