/* MPI_Register_datarep. No vendor here calls a conversion function, so what can be seen is that the
 * null functions are recognised and that refusals keep their class. */
#include "check.h"

static int file_extent(MPI_Datatype type, MPI_Aint *extent, void *state) {
  (void)state;
  return MPI_Type_get_extent(type, &(MPI_Aint){0}, extent);
}

static int convert(void *user, MPI_Datatype type, int count, void *file, MPI_Offset position,
                   void *state) {
  (void)user, (void)type, (void)count, (void)file, (void)position, (void)state;
  return MPI_ERR_CONVERSION;
}

static int register_plain(void) {
  return MPI_Register_datarep("plain", MPI_CONVERSION_FN_NULL, MPI_CONVERSION_FN_NULL, file_extent,
                              NULL);
}

int main(void) {
  start();
  if (vendor_defect(vendor_is("Open MPI"), "its own I/O layer refuses every data representation")) {
    FAILS(register_plain(), MPI_ERR_OTHER);
  } else {
    OK(register_plain());
    FAILS(register_plain(), MPI_ERR_DUP_DATAREP);
    vendor_defect(true, "ROMIO refuses conversion functions");
    FAILS(MPI_Register_datarep("converted", convert, convert, file_extent, NULL),
          vendor_is("MPICH Version: 5.") ? MPI_ERR_UNSUPPORTED_DATAREP : MPI_ERR_CONVERSION);
  }
  return finish();
}
