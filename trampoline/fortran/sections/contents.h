/* Which bytes of a buffer a call names. mpi-abi.txt says it for each function. */
#ifndef FORTRAN_CONTENTS_H
#define FORTRAN_CONTENTS_H

#include "../fortran_call.h"

/* An array of integers of any of MPI's types, or none. */
struct integers {
  const void *values;
  size_t width;
};
#define INTEGERS(array) ((struct integers){array, sizeof *(array)})

struct contents {
  MPI_Count times; /* the number of pieces */
  /* Each piece has its own count and datatype, or else the common ones. */
  struct integers counts;
  MPI_Count count;
  const MPI_Datatype *datatypes;
  MPI_Datatype datatype;
  /* In bytes with `datatypes`, else in items. Without them, the pieces follow each other. */
  struct integers starts;
  MPI_Aint offset; /* of the first one then, in bytes */
};

/* This process's piece of `whole`, or all of it. */
struct contents share_of(struct call *call, MPI_Comm comm, struct contents whole, bool in_place);
/* The bytes that hold `items` from `position` on, in a buffer of `size` bytes. */
struct contents packed_for_comm(struct call *call, MPI_Comm comm, struct contents items,
                                MPI_Count position, MPI_Count size);
struct contents packed_for_datarep(struct call *call, const char *datarep, struct contents items,
                                   MPI_Count position, MPI_Count size);

struct range {
  MPI_Aint offset, length;
  bool has_holes; /* bytes that the call does not name */
};

struct ranges {
  struct range *items; /* the caller frees them */
  size_t count, capacity;
  MPI_Aint padding; /* the most by which an item's extent exceeds its data */
};

/* Ranges that cover the contents and are at most a few times as long. They may overlap. The call
 * fails if they do not lie within `size` bytes. */
struct ranges find_ranges(struct call *call, const struct contents *contents, MPI_Aint size);

void fail_past_section(struct call *call);

#endif
