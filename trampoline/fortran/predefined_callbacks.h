/* MPI_COMM_DUP_FN and the like, which in Fortran are real procedures. */
#ifndef FORTRAN_PREDEFINED_CALLBACKS_H
#define FORTRAN_PREDEFINED_CALLBACKS_H

#include "fortran_call.h"

/* Whether it is MPI_CONVERSION_FN_NULL or its large-count form. */
bool is_null_conversion(procedure *fortran);

#endif
