/* The common blocks whose addresses stand for MPI_BOTTOM and the like in Open MPI's Fortran
 * bindings. A program may define them itself, and then these names lead to its own. Each has the
 * least size that any release gives it, or the dynamic linker would warn. */
#ifndef FOREIGN_OPENMPI_SENTINELS_H
#define FOREIGN_OPENMPI_SENTINELS_H

#include "../exports.h"

EXPORTED extern int mpi_fortran_bottom_, mpi_fortran_in_place_, mpi_fortran_buffer_automatic_;
EXPORTED extern int mpi_fortran_errcodes_ignore_;
EXPORTED extern int mpi_fortran_unweighted_, mpi_fortran_weights_empty_;
EXPORTED extern int mpi_fortran_status_ignore_[2], mpi_fortran_statuses_ignore_[2];
EXPORTED extern char mpi_fortran_argv_null_, mpi_fortran_argvs_null_;

#endif
