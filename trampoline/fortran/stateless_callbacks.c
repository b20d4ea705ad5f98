#include "stateless_callbacks.h"

#include "integer_handles.h"
#include "trampoline/runtime/closures.h"
#include "trampoline/runtime/reduction_entrances.h"

/* All the arguments are pointers. */
#define POINTER &ffi_type_pointer

static void *pointer_at(void **arguments, int position) { return *(void **)arguments[position]; }

/* The length passes by address, so one function serves both of its widths. */
static void run_reduction(ffi_cif *cif, void *result, void **arguments, void *fortran) {
  (void)cif, (void)result;
  MPI_Fint datatype = datatype_to_fortran(*(MPI_Datatype *)pointer_at(arguments, 3));
  ((void (*)(void *, void *, void *, MPI_Fint *))(uintptr_t)fortran)(
      pointer_at(arguments, 0), pointer_at(arguments, 1), pointer_at(arguments, 2), &datatype);
}

static struct adapter reductions = {.run = run_reduction,
                                    .result = &ffi_type_void,
                                    .parameters = {POINTER, POINTER, POINTER, POINTER}};

DEFINE_REDUCTION_ENTRANCES(MPI_Fint, datatype_to_fortran, ALWAYS_QUICK)

static mpt_address reduction_for(struct call *call, procedure *fortran) {
  const mpt_address entrance = entrance_to(fortran);
  return entrance ? entrance : closure_for(call, &reductions, fortran);
}

MPI_User_function *closure_for_user_function(struct call *call, procedure *fortran) {
  return (MPI_User_function *)reduction_for(call, fortran);
}

MPI_User_function_c *closure_for_user_function_c(struct call *call, procedure *fortran) {
  return (MPI_User_function_c *)reduction_for(call, fortran);
}

#define ERROR_HANDLER(kind, Object)                                                                \
  static void run_##kind##_handler(ffi_cif *cif, void *result, void **arguments, void *fortran) {  \
    (void)cif, (void)result;                                                                       \
    MPI_Fint handle = kind##_to_fortran(*(MPI_##Object *)pointer_at(arguments, 0));                \
    ((void (*)(MPI_Fint *, MPI_Fint *))(uintptr_t)fortran)(&handle, pointer_at(arguments, 1));     \
  }                                                                                                \
                                                                                                   \
  MPI_##Object##_errhandler_function *closure_for_##kind##_errhandler_function(                    \
      struct call *call, procedure *fortran) {                                                     \
    static struct adapter handlers = {                                                             \
        .run = run_##kind##_handler, .result = &ffi_type_void, .parameters = {POINTER, POINTER}};  \
    return (MPI_##Object##_errhandler_function *)closure_for(call, &handlers, fortran);            \
  }

ERROR_HANDLER(comm, Comm)
ERROR_HANDLER(file, File)
ERROR_HANDLER(session, Session)
ERROR_HANDLER(win, Win)
