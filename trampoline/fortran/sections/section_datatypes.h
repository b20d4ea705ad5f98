/* Datatypes that skip a section's gaps. Each function gives a committed one for `count` items that
 * lie within the section, or MPI_DATATYPE_NULL if it cannot. */
#ifndef FORTRAN_SECTION_DATATYPES_H
#define FORTRAN_SECTION_DATATYPES_H

#include "layout.h"
#include "shapes.h"

/* Nested vectors, if a whole number of items fills each run. */
MPI_Datatype grid_datatype(struct call *call, const struct layout *layout, const struct shape *item,
                           MPI_Count count);
/* A block for each run. An item that spans a gap is taken apart. */
MPI_Datatype listed_datatype(struct call *call, const struct layout *layout, struct shape *item,
                             MPI_Count count);

#endif
