/* The procedures that have no counterpart in C. */
#include "linker_names.h"

#include <fortran-descriptor.h>
#include <mpi.h>

/* The call is all that matters: the compiler must assume that the buffer changes. */
EXPORTED void mpi_f_sync_reg_(void *buffer);
void mpi_f_sync_reg_(void *buffer) { (void)buffer; }
EXPORT_OTHER_SPELLINGS(mpi_f_sync_reg);
EXPORT_SYNONYM(pmpi_f_sync_reg, mpi_f_sync_reg);
EXPORT_SYNONYM(mpi_f_sync_reg_f08ts, mpi_f_sync_reg);
EXPORT_SYNONYM(pmpi_f_sync_reg_f08ts, mpi_f_sync_reg);

EXPORTED void mpitrampoline_sizeof(const CFI_cdesc_t *x, MPI_Fint *size, MPI_Fint *ierror);
void mpitrampoline_sizeof(const CFI_cdesc_t *x, MPI_Fint *size, MPI_Fint *ierror) {
  *size = (MPI_Fint)x->elem_len;
  if (ierror) *ierror = MPI_SUCCESS;
}
