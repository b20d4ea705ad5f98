/* Conversions that make no call, and return false if one is needed. With these a procedure saves no
 * registers, which is a fifth of its cost; so those that post messages try them first. */
#ifndef FORTRAN_SHORTCUTS_H
#define FORTRAN_SHORTCUTS_H

#include "integer_handles.h"
#include "special_values.h"

/* Each tries the likelier case first. */
static inline bool comm_at_hand(MPI_Fint value, MPI_Comm *comm) {
  const uint32_t number = (uint32_t)value, vendors = number - HANDLE_OFFSET;
  *comm = (MPI_Comm)(uintptr_t)vendors;
  if (LIKELY(vendors < READ_RACING(comm_integer_limit))) return true;
  return number < PREDEFINED_HANDLES && (*comm = (MPI_Comm)READ_RACING(predefined_handles[number]));
}

static inline bool datatype_at_hand(MPI_Fint value, MPI_Datatype *datatype) {
  const uint32_t number = (uint32_t)value, vendors = number - HANDLE_OFFSET;
  if (LIKELY(number < PREDEFINED_HANDLES))
    return (*datatype = (MPI_Datatype)READ_RACING(predefined_handles[number]));
  *datatype = (MPI_Datatype)(uintptr_t)vendors;
  return vendors < READ_RACING(datatype_integer_limit);
}

static inline bool buffer_at_hand(const void *address) {
  return !may_be_sentinel[(uint16_t)(uintptr_t)address];
}

#endif
