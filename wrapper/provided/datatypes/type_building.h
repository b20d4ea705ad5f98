/* Datatypes of any size, put together by constructors that take ints.
 *
 * Each function returns a new datatype and leaves its inputs to the caller. Once the call has
 * failed they do nothing and return MPI_DATATYPE_NULL, so a builder checks only at its end. */
#ifndef WRAPPER_TYPE_BUILDING_H
#define WRAPPER_TYPE_BUILDING_H

#include "../provided.h"
#include "narrow.h"

#pragma GCC visibility push(hidden)

MPI_Count extent_of(struct call *call, MPI_Datatype type);
/* Fails the call on overflow. */
MPI_Count checked_product(struct call *call, MPI_Count a, MPI_Count b);
void discard_type(MPI_Datatype type);

MPI_Datatype contiguous_type(struct call *call, MPI_Count count, MPI_Datatype element);
/* `stride` and the displacements are in bytes. */
MPI_Datatype repeated_type(struct call *call, MPI_Count count, MPI_Count stride,
                           MPI_Datatype element);
MPI_Datatype joined_type(struct call *call, MPI_Datatype first, MPI_Count first_displacement,
                         MPI_Datatype second, MPI_Count second_displacement);
/* Frees `type`. */
MPI_Datatype with_bounds(struct call *call, MPI_Datatype type, MPI_Count lb, MPI_Count extent);

/* array_types.c: as MPI_Type_create_subarray_c and MPI_Type_create_darray_c. */
MPI_Datatype subarray_type(struct call *call, int ndims, const MPI_Count sizes[],
                           const MPI_Count subsizes[], const MPI_Count starts[], int order,
                           MPI_Datatype element);
MPI_Datatype darray_type(struct call *call, int size, int rank, int ndims, const MPI_Count gsizes[],
                         const int distribs[], const int dargs[], const int psizes[], int order,
                         MPI_Datatype element);

#pragma GCC visibility pop

#endif
