/* Open MPI's Fortran sentinels, and what each is in C. */
#include "openmpi_sentinels.h"
#include "trampoline/fortran/special_values.h"

const struct sentinel sentinels[] = {
    {&mpi_fortran_bottom_, MPI_BOTTOM},
    {&mpi_fortran_in_place_, MPI_IN_PLACE},
    {mpi_fortran_status_ignore_, MPI_STATUS_IGNORE},
    {mpi_fortran_statuses_ignore_, MPI_STATUSES_IGNORE},
    {&mpi_fortran_errcodes_ignore_, MPI_ERRCODES_IGNORE},
    {&mpi_fortran_argv_null_, MPI_ARGV_NULL},
    {&mpi_fortran_argvs_null_, MPI_ARGVS_NULL},
    {&mpi_fortran_unweighted_, MPI_UNWEIGHTED},
    {&mpi_fortran_weights_empty_, MPI_WEIGHTS_EMPTY},
    {&mpi_fortran_buffer_automatic_, MPI_BUFFER_AUTOMATIC},
    {NULL, NULL},
};
