/* The procedures that have no counterpart in C. */
#include "call.h"

#include <fortran-descriptor.h>

/* The call is all that matters: the compiler must assume that the buffer changes. */
EXPORTED void mpi_f_sync_reg_(void *buffer);
void mpi_f_sync_reg_(void *buffer) { (void)buffer; }
EXPORT_ALIAS(pmpi_f_sync_reg_, mpi_f_sync_reg_);
EXPORT_ALIAS(mpi_f_sync_reg_f08ts_, mpi_f_sync_reg_);
EXPORT_ALIAS(pmpi_f_sync_reg_f08ts_, mpi_f_sync_reg_);

EXPORTED void mpitrampoline_sizeof(const CFI_cdesc_t *x, MPI_Fint *size, MPI_Fint *ierror);
void mpitrampoline_sizeof(const CFI_cdesc_t *x, MPI_Fint *size, MPI_Fint *ierror) {
  *size = (MPI_Fint)x->elem_len;
  if (ierror) *ierror = MPI_SUCCESS;
}
