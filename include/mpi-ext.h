/* Open MPI's header for extensions. These macros only say that a query exists; the query itself,
 * declared in mpi.h, gives the answer of the vendor in use. For a program that takes a macro for
 * the answer, set it to 0 with -D. */
#ifndef MPITRAMPOLINE_MPI_EXT_H
#define MPITRAMPOLINE_MPI_EXT_H

#include "mpi.h"

#ifndef MPIX_CUDA_AWARE_SUPPORT
#define MPIX_CUDA_AWARE_SUPPORT 1
#endif
#ifndef MPIX_ROCM_AWARE_SUPPORT
#define MPIX_ROCM_AWARE_SUPPORT 1
#endif
#ifndef OMPI_HAVE_MPI_EXT_CUDA
#define OMPI_HAVE_MPI_EXT_CUDA 1
#endif
#ifndef OMPI_HAVE_MPI_EXT_ROCM
#define OMPI_HAVE_MPI_EXT_ROCM 1
#endif

#endif
