#include "closures.h"

#include "registry.h"

#include <ffi.h>

/* Never freed, since an operator or a handler may be in use after its handle is gone. */
struct closure {
  ffi_closure ffi;
  ffi_cif interface;
  union {
    void *address;
    procedure *function;
  } entry;
  procedure *fortran;
};

/* All the arguments are pointers. */
struct callback_sort {
  void (*forward)(ffi_cif *interface, void *result, void **arguments, void *closure);
  unsigned argument_count;
  bool variadic;
  struct registry closures;
};

static struct closure *new_closure(const struct callback_sort *sort, procedure *fortran) {
  static ffi_type *pointers[] = {&ffi_type_pointer, &ffi_type_pointer, &ffi_type_pointer,
                                 &ffi_type_pointer};
  void *address = NULL;
  struct closure *closure = ffi_closure_alloc(sizeof *closure, &address);
  if (!closure) return NULL;
  closure->entry.address = address;
  closure->fortran = fortran;
  const unsigned count = sort->argument_count;
  ffi_cif *interface = &closure->interface;
  const ffi_status status =
      sort->variadic
          ? ffi_prep_cif_var(interface, FFI_DEFAULT_ABI, count, count, &ffi_type_void, pointers)
          : ffi_prep_cif(interface, FFI_DEFAULT_ABI, count, &ffi_type_void, pointers);
  if (status == FFI_OK &&
      ffi_prep_closure_loc(&closure->ffi, interface, sort->forward, closure, address) == FFI_OK)
    return closure;
  ffi_closure_free(closure);
  return NULL;
}

static procedure *closure_for(struct call *call, struct callback_sort *sort, procedure *fortran) {
  struct closure *closure = registry_find(&sort->closures, (intptr_t)fortran);
  if (!closure) {
    struct closure *made = new_closure(sort, fortran);
    if (made) closure = registry_add(&sort->closures, (intptr_t)fortran, made);
    if (made && closure != made) ffi_closure_free(made);
  }
  if (!closure) fail_for_memory(call);
  return closure ? closure->entry.function : NULL;
}

static void *pointer_at(void **arguments, int position) { return *(void **)arguments[position]; }

/* The length passes by address, so one function serves both of its widths. */
static void forward_reduction(ffi_cif *interface, void *result, void **arguments, void *data) {
  (void)interface, (void)result;
  const struct closure *closure = data;
  MPI_Fint datatype = PMPI_Type_toint(*(MPI_Datatype *)pointer_at(arguments, 3));
  ((void (*)(void *, void *, void *, MPI_Fint *))closure->fortran)(
      pointer_at(arguments, 0), pointer_at(arguments, 1), pointer_at(arguments, 2), &datatype);
}

static struct callback_sort reductions = {.forward = forward_reduction, .argument_count = 4};

MPI_User_function *closure_for_user_function(struct call *call, procedure *fortran) {
  return (MPI_User_function *)closure_for(call, &reductions, fortran);
}

MPI_User_function_c *closure_for_user_function_c(struct call *call, procedure *fortran) {
  return (MPI_User_function_c *)closure_for(call, &reductions, fortran);
}

#define ERROR_HANDLER(object, Object)                                                              \
  static void forward_##object##_error(ffi_cif *interface, void *result, void **arguments,         \
                                       void *data) {                                               \
    (void)interface, (void)result;                                                                 \
    const struct closure *closure = data;                                                          \
    MPI_Fint handle = PMPI_##Object##_toint(*(MPI_##Object *)pointer_at(arguments, 0));            \
    ((void (*)(MPI_Fint *, MPI_Fint *))closure->fortran)(&handle, pointer_at(arguments, 1));       \
  }                                                                                                \
                                                                                                   \
  MPI_##Object##_errhandler_function *closure_for_##object##_errhandler_function(                  \
      struct call *call, procedure *fortran) {                                                     \
    static struct callback_sort sort = {                                                           \
        .forward = forward_##object##_error, .argument_count = 2, .variadic = true};               \
    return (MPI_##Object##_errhandler_function *)closure_for(call, &sort, fortran);                \
  }

ERROR_HANDLER(comm, Comm)
ERROR_HANDLER(file, File)
ERROR_HANDLER(session, Session)
ERROR_HANDLER(win, Win)
