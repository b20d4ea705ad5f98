/* The buffers of mpi_f08, which may be array sections with gaps. MPI treats one as if its elements
 * were adjacent. A contiguous array always passes as it is. */
#ifndef FORTRAN_SECTIONS_H
#define FORTRAN_SECTIONS_H

#include "contents.h"
#include "descriptors.h"

enum access { READ_ONLY, WRITTEN };

/* copies.c: gives the address of a copy of what the call names. What MPI changes there goes back
 * to the section when the operation is complete. */
void *copy_section(struct call *call, struct layout layout, struct contents contents,
                   enum access access);

/* partitions.c: the same, but each piece is copied when it is ready or has arrived. */
void *copy_partitions(struct call *call, struct layout layout, struct contents contents,
                      enum access access);

/* split_collectives.c: after a call that began one, keeps its copy until the operation ends.
 * Returns the call's error code. */
int keep_until_split_end(struct call *call, int code, MPI_File file);

/* transfers.c */

/* For memory that MPI keeps: fails the call if there are gaps. */
void refuse_gaps(struct call *call, struct layout layout);

struct buffer {
  void *address;
  MPI_Count count;
  MPI_Datatype datatype;
  bool owns_datatype;      /* which is to be freed after the call */
  struct arrival *arrival; /* of some blocking receives */
};

/* Each takes a count and a datatype for adjacent elements, and gives those for the section in
 * place, or a copy. With `at_most`, a count that is too large for the section is reduced. */
struct buffer describe_message(struct call *call, struct layout layout, struct buffer buffer,
                               enum access access, bool at_most);
struct buffer describe_origin(struct call *call, struct layout layout, struct buffer buffer);
/* The same for a one-sided call with a request, which a copy can serve if all else fails. */
struct buffer describe_origin_or_copy(struct call *call, struct layout layout, struct buffer buffer,
                                      enum access access);

static inline void release_buffer(struct buffer buffer) {
  MPI_Datatype datatype = buffer.datatype;
  if (UNLIKELY(buffer.owns_datatype)) PMPI_Type_free(&datatype);
}

/* arrivals.c: for a buffer that has an arrival. The call must get this status. */
MPI_Status *arrival_status(struct arrival *arrival, MPI_Status *status);
void deliver_arrival(struct arrival *arrival, int code, MPI_Status *status);

#endif
