/* A contiguous copy of the ranges of a section that one call names.
 *
 * The program and other requests may write to a datatype's holes meanwhile, and MPI may leave
 * named elements alone. So an output is copied in twice, and only what MPI has changed goes back.
 */
#ifndef FORTRAN_COPIES_H
#define FORTRAN_COPIES_H

#include "sections.h"

struct section_copy {
  struct layout layout;
  uintptr_t origin; /* where offset 0 would be */
  char *earlier;    /* of an output: the ranges as they were, one after another */
  /* The ranges repeat, `step` bytes apart, for each partition. */
  MPI_Count partitions;
  MPI_Aint step, partition_length;
  size_t range_count;
  struct range ranges[];
};

/* An unfilled copy in a block of the call. Null if the section can pass as it
 * is, or the call has failed. */
struct section_copy *add_section_copy(struct call *call, const struct layout *layout,
                                      const struct contents *partition, MPI_Count partitions,
                                      enum access access, const struct block_hooks *hooks);

void copy_partition_in(struct section_copy *copy, MPI_Count partition);
void copy_partition_out(struct section_copy *copy, MPI_Count partition);
/* Hooks of that block. */
void copy_section_in(void *bytes);
void copy_section_out(void *bytes, const MPI_Status *status);

#endif
