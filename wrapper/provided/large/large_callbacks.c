/* Callbacks that take an MPI_Count, for a vendor that passes an int. */
#include "../provided.h"
#include "trampoline/runtime/closures.h"

#define ARGUMENT(type, index) (*(type *)arguments[index])

static void run_operator(ffi_cif *cif, void *result, void **arguments, void *function) {
  (void)cif, (void)result;
  MPI_Count length = *ARGUMENT(int *, 2);
  ((MPI_User_function_c *)(uintptr_t)function)(ARGUMENT(void *, 0), ARGUMENT(void *, 1), &length,
                                               ARGUMENT(MPI_Datatype *, 3));
}

static int op_create(MPI_User_function_c *function, int commutes, MPI_Op *op) {
  static struct adapter adapter = {
      .run = run_operator,
      .result = &ffi_type_void,
      .parameters = {&ffi_type_pointer, &ffi_type_pointer, &ffi_type_pointer, &ffi_type_pointer}};
  struct call call;
  call_begin(&call, ON_NOTHING("MPI_Op_create_c"), NO_REQUEST);
  mpt_address closure = closure_for(&call, &adapter, (mpt_address)function);
  ATTEMPT(&call, mpi.Op_create((MPI_User_function *)closure, commutes, op));
  return call_end(&call, call.error, NULL);
}

static void run_conversion(ffi_cif *cif, void *result, void **arguments, void *function) {
  (void)cif;
  *(ffi_sarg *)result = ((MPI_Datarep_conversion_function_c *)(uintptr_t)function)(
      ARGUMENT(void *, 0), ARGUMENT(MPI_Datatype, 1), ARGUMENT(int, 2), ARGUMENT(void *, 3),
      ARGUMENT(MPI_Offset, 4), ARGUMENT(void *, 5));
}

static int register_datarep(const char *datarep, MPI_Datarep_conversion_function_c *read,
                            MPI_Datarep_conversion_function_c *write,
                            MPI_Datarep_extent_function *extent, void *state) {
  static struct adapter adapter = {.run = run_conversion,
                                   .result = &ffi_type_sint,
                                   .parameters = {&ffi_type_pointer, FFI_TYPE_OF(MPI_Datatype),
                                                  &ffi_type_sint, &ffi_type_pointer,
                                                  &ffi_type_sint64, &ffi_type_pointer}};
  struct call call;
  call_begin(&call, ON("MPI_Register_datarep_c", MPT_ON_FILE, MPI_FILE_NULL), NO_REQUEST);
  mpt_address reader = closure_for(&call, &adapter, (mpt_address)read);
  mpt_address writer = closure_for(&call, &adapter, (mpt_address)write);
  ATTEMPT(&call, mpi.Register_datarep(datarep, (MPI_Datarep_conversion_function *)reader,
                                      (MPI_Datarep_conversion_function *)writer, extent, state));
  return call_end(&call, call.error, NULL);
}

void provide_large_callbacks(void) {
  PROVIDE(Op_create_c, op_create);
  PROVIDE(Register_datarep_c, register_datarep);
}
