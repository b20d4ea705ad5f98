/* What a datatype covers, and the parts that it was made of. */
#ifndef FORTRAN_SHAPES_H
#define FORTRAN_SHAPES_H

#include "../fortran_call.h"

struct shape {
  MPI_Datatype datatype;
  MPI_Count size;
  MPI_Aint extent, first, span;    /* an item's data lie in the `span` bytes from `first` on */
  struct constructor *constructor; /* null until visit_parts needs it */
};

/* Returns false if the call has failed. Otherwise free_shape must follow. */
bool read_shape(struct call *call, struct shape *shape, MPI_Datatype datatype);
void free_shape(struct shape *shape);

/* From the first byte of data to the one after the last. */
struct bounds {
  MPI_Aint low, high;
};
/* Of `count` items, at least one, from `offset` on. If that overflows, they exceed any array. */
struct bounds bounds_of(const struct shape *shape, MPI_Aint offset, MPI_Count count);

/* Gets `count` items, at least one, that follow each other from `offset` on. */
typedef void part_visitor(void *context, struct shape *shape, MPI_Aint offset, MPI_Count count);
/* Visits the parts of one item at `offset`, in the order of its type map. Returns false if it has
 * none to show: it is predefined, or a distributed array. */
bool visit_parts(struct call *call, struct shape *shape, MPI_Aint offset, part_visitor *visit,
                 void *context);

#endif
