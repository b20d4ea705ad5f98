/* The buffers of mpi_f08, which may be array sections with gaps. MPI treats one as if its elements
 * were adjacent. Each function gives a contiguous array's own address, or C's sentinel. */
#ifndef FORTRAN_SECTIONS_H
#define FORTRAN_SECTIONS_H

#include "call.h"
#include "layout.h"

/* section_copies.c */

/* For a call that needs only the first element. */
void *section_start(const struct CFI_cdesc_t *array);

enum access { READ_ONLY, WRITTEN_NOW, WRITTEN_LATER };
/* A contiguous copy, which goes back to the section when the operation is complete. */
void *stage_section(struct call *call, const struct CFI_cdesc_t *array, enum access access);

/* section_datatypes.c. These fail the call if nothing can stand in for the section. */

/* For memory that MPI keeps. */
void *contiguous_section(struct call *call, const struct CFI_cdesc_t *array);

struct data {
  void *address;
  MPI_Count count;
  MPI_Datatype datatype;
};

/* Take a count and a datatype for adjacent elements, and give those for the section in place. */
struct data describe_section(struct call *call, const struct CFI_cdesc_t *array, struct data data);
struct data describe_or_stage_section(struct call *call, const struct CFI_cdesc_t *array,
                                      struct data data, bool written);
struct data describe_partitions(struct call *call, const struct CFI_cdesc_t *array, int partitions,
                                struct data data);

#endif
