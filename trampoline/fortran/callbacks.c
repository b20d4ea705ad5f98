/* The callbacks of generalized requests and of data representations. */
#include "callbacks.h"

struct callbacks *new_callbacks(struct call *call, struct callbacks contents) {
  struct callbacks *callbacks = malloc(sizeof *callbacks);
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

/* Only its address matters. */
EXPORTED procedure mpi_conversion_fn_null_;
void mpi_conversion_fn_null_(void) {}
EXPORT_ALIAS(mpi_conversion_fn_null_c_, mpi_conversion_fn_null_);

bool is_null_conversion(procedure *fortran) {
  /* A program without PIE gives each name an address of its own. */
  procedure *volatile small = mpi_conversion_fn_null_, *volatile large = mpi_conversion_fn_null_c_;
  return fortran == small || fortran == large;
}

int call_datarep_extent_function(MPI_Datatype datatype, MPI_Aint *extent, void *extra_state) {
  struct callbacks *callbacks = extra_state;
  MPI_Fint handle = PMPI_Type_toint(datatype), ierror = MPI_SUCCESS;
  ((void (*)(MPI_Fint *, MPI_Aint *, MPI_Aint *, MPI_Fint *))callbacks->procedures[EXTENT])(
      &handle, extent, &callbacks->state, &ierror);
  return ierror;
}

static int convert(struct callbacks *callbacks, int direction, void *userbuf, MPI_Datatype datatype,
                   void *count, void *filebuf, MPI_Offset position) {
  typedef void conversion(void *, MPI_Fint *, void *, void *, MPI_Offset *, MPI_Aint *, MPI_Fint *);
  MPI_Fint handle = PMPI_Type_toint(datatype), ierror = MPI_SUCCESS;
  ((conversion *)callbacks->procedures[direction])(userbuf, &handle, count, filebuf, &position,
                                                   &callbacks->state, &ierror);
  return ierror;
}

#define CONVERSION(name, direction, Count)                                                         \
  int name(void *userbuf, MPI_Datatype datatype, Count count, void *filebuf, MPI_Offset position,  \
           void *extra_state) {                                                                    \
    return convert(extra_state, direction, userbuf, datatype, &count, filebuf, position);          \
  }

CONVERSION(call_read_conversion, READ, int)
CONVERSION(call_write_conversion, WRITE, int)
CONVERSION(call_read_conversion_c, READ, MPI_Count)
CONVERSION(call_write_conversion_c, WRITE, MPI_Count)
