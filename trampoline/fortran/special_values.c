#include "special_values.h"

bool may_be_sentinel[UINT16_MAX + 1];

__attribute__((constructor)) static void mark_sentinels(void) {
  for (size_t i = 0; sentinels[i].in_fortran; i++)
    may_be_sentinel[(uint16_t)(uintptr_t)sentinels[i].in_fortran] = true;
}

void *sentinel_to_c(void *address) {
  for (size_t i = 0; sentinels[i].in_fortran; i++)
    if (address == sentinels[i].in_fortran) return sentinels[i].in_c;
  return address;
}

/* The spelling that the program has attached. */
static void *automatic_buffer;

void *attached_buffer(void *buffer) {
  void *in_c = address_to_c(buffer);
  if (in_c == MPI_BUFFER_AUTOMATIC) __atomic_store_n(&automatic_buffer, buffer, __ATOMIC_RELAXED);
  return in_c;
}

void *detached_buffer(void *buffer) {
  if (buffer != MPI_BUFFER_AUTOMATIC) return buffer;
  const struct sentinel *first = sentinels; /* for one that C has attached */
  while (first->in_c != MPI_BUFFER_AUTOMATIC) first++;
  return READ_RACING(automatic_buffer) ? READ_RACING(automatic_buffer) : first->in_fortran;
}
