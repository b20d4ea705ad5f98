/* Fortran callbacks that have an extra state. C's extra state is then this record, and C's
 * callbacks are the call_ functions here and in attributes.h. */
#ifndef FORTRAN_CALLBACKS_H
#define FORTRAN_CALLBACKS_H

#include "fortran_call.h"

struct callbacks {
  procedure *procedures[3]; /* in the order of the arguments that gave them */
  MPI_Aint state;
  void *state_address;
  bool retired; /* the program has freed the keyval */
};

struct callbacks *new_callbacks(struct call *call, struct callbacks contents);

MPI_Grequest_query_function call_grequest_query_function;
MPI_Grequest_free_function call_grequest_free_function;
MPI_Grequest_cancel_function call_grequest_cancel_function;

MPI_Datarep_extent_function call_datarep_extent_function;
/* Each is null for MPI_CONVERSION_FN_NULL. */
MPI_Datarep_conversion_function *adapter_for_read_conversion(procedure *fortran);
MPI_Datarep_conversion_function *adapter_for_write_conversion(procedure *fortran);
MPI_Datarep_conversion_function_c *adapter_for_read_conversion_c(procedure *fortran);
MPI_Datarep_conversion_function_c *adapter_for_write_conversion_c(procedure *fortran);

#endif
