/* MPI_COMM_DUP_FN and the like, which in Fortran are real procedures. */
#include "call.h"

#include <string.h>

typedef void copy_procedure(const MPI_Fint *object, const MPI_Fint *keyval, const void *extra_state,
                            const void *in, void *out, MPI_Fint *flag, MPI_Fint *ierror);
typedef void delete_procedure(const MPI_Fint *object, const MPI_Fint *keyval, const void *value,
                              const void *extra_state, MPI_Fint *ierror);

/* Copies that many bytes; 0 leaves the attribute out. */
#define COPY_PROCEDURE(name, size)                                                                 \
  EXPORTED copy_procedure name;                                                                    \
  void name(const MPI_Fint *object, const MPI_Fint *keyval, const void *extra_state,               \
            const void *in, void *out, MPI_Fint *flag, MPI_Fint *ierror) {                         \
    (void)object, (void)keyval, (void)extra_state;                                                 \
    memmove(out, in, size);                                                                        \
    *flag = (size) > 0;                                                                            \
    *ierror = MPI_SUCCESS;                                                                         \
  }

COPY_PROCEDURE(mpi_null_copy_fn_, 0)
COPY_PROCEDURE(mpi_dup_fn_, sizeof(MPI_Fint))
COPY_PROCEDURE(mpi_comm_dup_fn_, sizeof(MPI_Aint))

EXPORTED delete_procedure mpi_null_delete_fn_;
void mpi_null_delete_fn_(const MPI_Fint *object, const MPI_Fint *keyval, const void *value,
                         const void *extra_state, MPI_Fint *ierror) {
  (void)object, (void)keyval, (void)value, (void)extra_state;
  *ierror = MPI_SUCCESS;
}

EXPORT_ALIAS(mpi_type_dup_fn_, mpi_comm_dup_fn_);
EXPORT_ALIAS(mpi_win_dup_fn_, mpi_comm_dup_fn_);
EXPORT_ALIAS(mpi_comm_null_copy_fn_, mpi_null_copy_fn_);
EXPORT_ALIAS(mpi_type_null_copy_fn_, mpi_null_copy_fn_);
EXPORT_ALIAS(mpi_win_null_copy_fn_, mpi_null_copy_fn_);
EXPORT_ALIAS(mpi_comm_null_delete_fn_, mpi_null_delete_fn_);
EXPORT_ALIAS(mpi_type_null_delete_fn_, mpi_null_delete_fn_);
EXPORT_ALIAS(mpi_win_null_delete_fn_, mpi_null_delete_fn_);
