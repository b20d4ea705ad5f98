/* Part of libtrampoline, since C programs may refer to MPI_F_STATUS_IGNORE. */
#include "sentinels.h"

/* None is zero, because GNU ld lets only initialized data replace a common block. A library that is
 * linked against these then has no copy of its own, even with a version script or RTLD_LOCAL. The
 * alignment is the most that a compiler asks for a common block. */
_Alignas(64) MPI_Fint mpitrampoline_bottom_ = 1;
_Alignas(64) MPI_Fint mpitrampoline_in_place_ = 1;
_Alignas(64) MPI_Fint mpitrampoline_buffer_automatic_ = 1;
_Alignas(64) MPI_Fint mpitrampoline_errcodes_ignore_ = 1;
_Alignas(64) MPI_Fint mpitrampoline_unweighted_ = 1;
_Alignas(64) MPI_Fint mpitrampoline_weights_empty_ = 1;
_Alignas(64) char mpitrampoline_argv_null_ = ' ';
_Alignas(64) char mpitrampoline_argvs_null_ = ' ';
_Alignas(64) MPI_Fint mpitrampoline_status_ignore_[MPI_F_STATUS_SIZE] = {1};
_Alignas(64) MPI_Fint mpitrampoline_statuses_ignore_[MPI_F_STATUS_SIZE] = {1};
_Alignas(64) MPI_F08_status mpitrampoline_f08_status_ignore_ = {.MPI_SOURCE = 1};
_Alignas(64) MPI_F08_status mpitrampoline_f08_statuses_ignore_ = {.MPI_SOURCE = 1};

MPI_Fint *MPI_F_STATUS_IGNORE = mpitrampoline_status_ignore_;
MPI_Fint *MPI_F_STATUSES_IGNORE = mpitrampoline_statuses_ignore_;
MPI_F08_status *MPI_F08_STATUS_IGNORE = &mpitrampoline_f08_status_ignore_;
MPI_F08_status *MPI_F08_STATUSES_IGNORE = &mpitrampoline_f08_statuses_ignore_;
