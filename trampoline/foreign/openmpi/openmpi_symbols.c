/* The variables and further functions that Open MPI's mpi.h refers to. */
#include "../translation.h"
#include "openmpi_sentinels.h"

int mpi_fortran_bottom_, mpi_fortran_in_place_, mpi_fortran_buffer_automatic_;
int mpi_fortran_errcodes_ignore_;
int mpi_fortran_unweighted_, mpi_fortran_weights_empty_;
int mpi_fortran_status_ignore_[2], mpi_fortran_statuses_ignore_[2];
char mpi_fortran_argv_null_, mpi_fortran_argvs_null_;

EXPORT_POINTER(MPI_F_STATUS_IGNORE, mpi_fortran_status_ignore_);
EXPORT_POINTER(MPI_F_STATUSES_IGNORE, mpi_fortran_statuses_ignore_);
EXPORT_POINTER(MPI_F08_STATUS_IGNORE, mpi_fortran_status_ignore_);
EXPORT_POINTER(MPI_F08_STATUSES_IGNORE, mpi_fortran_statuses_ignore_);

static int duplicate(void *object, int keyval, void *state, void *in, void *out, int *flag) {
  (void)object, (void)keyval, (void)state;
  return copy_attribute(in, out, flag);
}

static int leave_out(void *object, int keyval, void *state, void *in, void *out, int *flag) {
  (void)object, (void)keyval, (void)state, (void)in, (void)out;
  *flag = 0;
  return FOREIGN_SUCCESS;
}

static int forget(void *object, int keyval, void *attribute, void *state) {
  (void)object, (void)keyval, (void)attribute, (void)state;
  return FOREIGN_SUCCESS;
}

#define ATTRIBUTE_CALLBACKS(prefix)                                                                \
  EXPORT_AS(prefix##_DUP_FN, duplicate);                                                           \
  EXPORT_AS(prefix##_NULL_COPY_FN, leave_out);                                                     \
  EXPORT_AS(prefix##_NULL_DELETE_FN, forget)
ATTRIBUTE_CALLBACKS(OMPI_C_MPI);
ATTRIBUTE_CALLBACKS(OMPI_C_MPI_COMM);
ATTRIBUTE_CALLBACKS(OMPI_C_MPI_TYPE);
ATTRIBUTE_CALLBACKS(OMPI_C_MPI_WIN);
