/* The vendor's mpi.h, and beside it our own types and constants under the prefix ABI_. */
#ifndef WRAPPER_TYPES_H
#define WRAPPER_TYPES_H

#include "mpi_header.h"

typedef uintptr_t abi_handle;
typedef void *abi_pointer;

typedef struct {
  int MPI_SOURCE;
  int MPI_TAG;
  int MPI_ERROR;
  int hidden[5]; /* the rest of the vendor's status */
} ABI_Status;

/* What a value with no meaning in the ABI becomes, so that it has none for the vendor either. */
enum { INVALID_CONSTANT = -32000, INVALID_BIT = 1 << 30 };

#pragma GCC visibility push(hidden)
#include "wrapper-types.h"
#pragma GCC visibility pop

/* All that passes unconverted rests on these.
 * NOLINTBEGIN(misc-redundant-expression): the two sides are equal for some vendors */
_Static_assert(sizeof(MPI_Aint) == sizeof(intptr_t) && sizeof(MPI_Offset) == sizeof(int64_t) &&
                   sizeof(MPI_Count) == sizeof(int64_t) && sizeof(MPI_Fint) == sizeof(int),
               "this MPI's integer types differ from those of the standard ABI");
_Static_assert(MPI_UNDEFINED == ABI_UNDEFINED, "this MPI has an unusual MPI_UNDEFINED");
_Static_assert(MPI_BSEND_OVERHEAD <= ABI_BSEND_OVERHEAD, "this MPI needs larger send buffers");
_Static_assert(MPI_MAX_PORT_NAME <= ABI_MAX_PORT_NAME && MPI_MAX_INFO_KEY <= ABI_MAX_INFO_KEY &&
                   MPI_MAX_DATAREP_STRING <= ABI_MAX_DATAREP_STRING,
               "this MPI has names that would have to be cut short");
_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "a 32-bit handle must be the first half of the program's handle");
/* NOLINTEND(misc-redundant-expression) */

#endif
