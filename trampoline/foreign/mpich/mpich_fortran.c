/* MPICH's Fortran sentinels, and what each is in C. */
#include "mpich_sentinels.h"
#include "trampoline/fortran/special_values.h"

#define LINK_CONSTANT(name) __mpi_f08_link_constants_MOD_mpi_##name
EXPORTED char LINK_CONSTANT(argv_null), LINK_CONSTANT(argvs_null);
EXPORTED int LINK_CONSTANT(buffer_automatic), LINK_CONSTANT(errcodes_ignore);
EXPORTED int LINK_CONSTANT(unweighted), LINK_CONSTANT(weights_empty);

/* Profilers call mpirinitf_ while this is set. */
EXPORTED int MPIR_F_NeedInit;

const struct sentinel sentinels[] = {
    {&mpipriv1_.bottom, MPI_BOTTOM},
    {&mpipriv1_.in_place, MPI_IN_PLACE},
    {&mpipriv1_.status_ignore, MPI_STATUS_IGNORE},
    {&mpipriv2_.statuses_ignore, MPI_STATUSES_IGNORE},
    {&mpipriv2_.errcodes_ignore, MPI_ERRCODES_IGNORE},
    {&mpiprivc_.argv_null, MPI_ARGV_NULL},
    {&mpiprivc_.argvs_null, MPI_ARGVS_NULL},
    {&mpifcmb5_, MPI_UNWEIGHTED},
    {&mpifcmb9_, MPI_WEIGHTS_EMPTY},
    {&mpifcmba_, MPI_BUFFER_AUTOMATIC},
    {&MPIR_F08_MPI_BOTTOM, MPI_BOTTOM},
    {&MPIR_F08_MPI_IN_PLACE, MPI_IN_PLACE},
    {&MPIR_F08_MPI_STATUS_IGNORE_OBJ, MPI_STATUS_IGNORE},
    {&MPIR_F08_MPI_STATUSES_IGNORE_OBJ, MPI_STATUSES_IGNORE},
    {&LINK_CONSTANT(errcodes_ignore), MPI_ERRCODES_IGNORE},
    {&LINK_CONSTANT(argv_null), MPI_ARGV_NULL},
    {&LINK_CONSTANT(argvs_null), MPI_ARGVS_NULL},
    {&LINK_CONSTANT(unweighted), MPI_UNWEIGHTED},
    {&LINK_CONSTANT(weights_empty), MPI_WEIGHTS_EMPTY},
    {&LINK_CONSTANT(buffer_automatic), MPI_BUFFER_AUTOMATIC},
    {NULL, NULL},
};
