/* The start of the mpi.h that is generated for an interface. */
#ifndef FOREIGN_HEADER_START_H
#define FOREIGN_HEADER_START_H

#include "../exports.h"

#include <interface.h>
#include <stddef.h>

typedef intptr_t MPI_Aint;
typedef int64_t MPI_Offset;
typedef int64_t MPI_Count;
typedef int MPI_Fint;
typedef foreign_status MPI_Status;
typedef foreign_status MPI_F08_status;

/* The rest of that file takes the place of trampoline/fortran/integer_handles.h. */
#define new_request_to_fortran request_to_fortran

#endif
