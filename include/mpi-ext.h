/* Open MPI's header for extensions. Programs test these macros to learn that a query exists; the
 * query itself, declared in mpi.h, gives the answer of the vendor in use. */
#ifndef MPITRAMPOLINE_MPI_EXT_H
#define MPITRAMPOLINE_MPI_EXT_H

#include "mpi.h"

#define MPIX_CUDA_AWARE_SUPPORT 1
#define MPIX_ROCM_AWARE_SUPPORT 1
#define OMPI_HAVE_MPI_EXT_CUDA 1
#define OMPI_HAVE_MPI_EXT_ROCM 1

#endif
