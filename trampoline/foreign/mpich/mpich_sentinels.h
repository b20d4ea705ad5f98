/* The variables whose addresses stand for MPI_BOTTOM and the like in MPICH's Fortran bindings. A
 * program may define them itself, and then these names lead to its own. */
#ifndef FOREIGN_MPICH_SENTINELS_H
#define FOREIGN_MPICH_SENTINELS_H

#include "../exports.h"
#include "interface.h"

/* The common blocks of mpif.h and the mpi module. */
EXPORTED extern struct buffers_and_status {
  int bottom, in_place;
  foreign_status status_ignore;
} mpipriv1_;
EXPORTED extern struct statuses_and_codes {
  foreign_status statuses_ignore;
  int errcodes_ignore;
} mpipriv2_;
EXPORTED extern struct arguments { char argvs_null, argv_null; } mpiprivc_;
EXPORTED extern int mpifcmb5_; /* MPI_UNWEIGHTED */
EXPORTED extern int mpifcmb9_; /* MPI_WEIGHTS_EMPTY */
EXPORTED extern int mpifcmba_; /* MPI_BUFFER_AUTOMATIC */

/* mpi_f08 */
EXPORTED extern int MPIR_F08_MPI_BOTTOM, MPIR_F08_MPI_IN_PLACE;
EXPORTED extern foreign_status MPIR_F08_MPI_STATUS_IGNORE_OBJ, MPIR_F08_MPI_STATUSES_IGNORE_OBJ;

#endif
