/* The callbacks of generalized requests and of data representations. */
#include "callbacks.h"

#include "integer_handles.h"
#include "predefined_callbacks.h"

#include <stdlib.h>

struct callbacks *new_callbacks(struct call *call, struct callbacks contents) {
  struct callbacks *callbacks = call->error ? NULL : malloc(sizeof *callbacks);
  if (callbacks)
    *callbacks = contents;
  else
    fail_for_memory(call);
  return callbacks;
}

/* As with MPICH and Open MPI, a generalized request's callbacks get the program's own variable:
 * programs update it there. */
enum { QUERY, FREE, CANCEL };

int call_grequest_query_function(void *extra_state, MPI_Status *status) {
  const struct callbacks *callbacks = extra_state;
  MPI_Fint ierror = MPI_SUCCESS;
  ((void (*)(void *, MPI_Status *, MPI_Fint *))callbacks->procedures[QUERY])(
      callbacks->state_address, status, &ierror);
  return ierror;
}

int call_grequest_free_function(void *extra_state) {
  struct callbacks *callbacks = extra_state;
  MPI_Fint ierror = MPI_SUCCESS;
  ((void (*)(void *, MPI_Fint *))callbacks->procedures[FREE])(callbacks->state_address, &ierror);
  free(callbacks);
  return ierror;
}

int call_grequest_cancel_function(void *extra_state, int complete) {
  const struct callbacks *callbacks = extra_state;
  MPI_Fint logical = complete != 0, ierror = MPI_SUCCESS;
  ((void (*)(void *, MPI_Fint *, MPI_Fint *))callbacks->procedures[CANCEL])(
      callbacks->state_address, &logical, &ierror);
  return ierror;
}

enum { READ, WRITE, EXTENT };

int call_datarep_extent_function(MPI_Datatype datatype, MPI_Aint *extent, void *extra_state) {
  struct callbacks *callbacks = extra_state;
  MPI_Fint handle = datatype_to_fortran(datatype), ierror = MPI_SUCCESS;
  ((void (*)(MPI_Fint *, MPI_Aint *, MPI_Aint *, MPI_Fint *))callbacks->procedures[EXTENT])(
      &handle, extent, &callbacks->state, &ierror);
  return ierror;
}

static int convert(struct callbacks *callbacks, int direction, void *userbuf, MPI_Datatype datatype,
                   void *count, void *filebuf, MPI_Offset position) {
  typedef void conversion(void *, MPI_Fint *, void *, void *, MPI_Offset *, MPI_Aint *, MPI_Fint *);
  MPI_Fint handle = datatype_to_fortran(datatype), ierror = MPI_SUCCESS;
  ((conversion *)callbacks->procedures[direction])(userbuf, &handle, count, filebuf, &position,
                                                   &callbacks->state, &ierror);
  return ierror;
}

#define CONVERSION(name, Function, direction, Count)                                               \
  static int call_##name(void *userbuf, MPI_Datatype datatype, Count count, void *filebuf,         \
                         MPI_Offset position, void *extra_state) {                                 \
    return convert(extra_state, direction, userbuf, datatype, &count, filebuf, position);          \
  }                                                                                                \
  __typeof__(Function) *adapter_for_##name(procedure *fortran) {                                   \
    return is_null_conversion(fortran) ? NULL : call_##name;                                       \
  }

CONVERSION(read_conversion, MPI_Datarep_conversion_function, READ, int)
CONVERSION(write_conversion, MPI_Datarep_conversion_function, WRITE, int)
CONVERSION(read_conversion_c, MPI_Datarep_conversion_function_c, READ, MPI_Count)
CONVERSION(write_conversion_c, MPI_Datarep_conversion_function_c, WRITE, MPI_Count)
