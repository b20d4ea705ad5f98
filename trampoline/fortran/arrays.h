/* Arrays whose elements differ between the languages, and the lengths that they have. */
#ifndef FORTRAN_ARRAYS_H
#define FORTRAN_ARRAYS_H

#include "call.h"

MPI_Datatype *datatypes_to_c(struct call *call, const MPI_Fint *values, MPI_Count count);
MPI_Info *infos_to_c(struct call *call, const MPI_Fint *values, int count);
MPI_Aint *widened(struct call *call, const MPI_Fint *values, int count);

/* For an output that C may fill only in part. */
MPI_Datatype *null_datatypes(struct call *call, MPI_Count count);
void datatypes_from_c(MPI_Fint *values, const MPI_Datatype *handles, MPI_Count count);

/* C may say true with any number but 0, and Fortran only with 1. */
void make_logicals(MPI_Fint *values, int count);

/* The size of the remote group, or of the only one. */
int peers_count(struct call *call, MPI_Comm comm);
int sources_count(struct call *call, MPI_Comm comm);
int destinations_count(struct call *call, MPI_Comm comm);
bool is_root(struct call *call, MPI_Comm comm, int root);

#endif
