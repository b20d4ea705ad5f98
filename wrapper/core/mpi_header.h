/* The vendor's mpi.h, whose family it is, and what a newer library of that family adds to it.
 * Nothing else asks the preprocessor which MPI this is. */
#ifndef WRAPPER_MPI_HEADER_H
#define WRAPPER_MPI_HEADER_H

#include "trampoline/runtime/runtime.h"

/* wrapper.mk makes this: VENDOR_HAS_MPI_X for each name MPI_X in the vendor's header. */
#include "vendor-names.h"

/* Macros, so that the compiler drops the other families' code from a call. */
#define OTHER_FAMILY 0
#define MPICH_FAMILY 1
#define OPEN_MPI_FAMILY 2
#if defined OPEN_MPI
#define HEADER_FAMILY OPEN_MPI_FAMILY
#define FAMILY_NAME "openmpi"
#elif defined MPICH || defined MPICH_VERSION
#define HEADER_FAMILY MPICH_FAMILY
#define FAMILY_NAME "mpich"
#else
#define HEADER_FAMILY OTHER_FAMILY
#define FAMILY_NAME "other"
#endif

#if HEADER_FAMILY == OTHER_FAMILY && defined MPI_ABI_VERSION
#define HEADER_IS_STANDARD true
#else
#define HEADER_IS_STANDARD false
#endif

/* Otherwise it is one of prebuilt/, and says what some library of the family may have. */
#ifndef HEADER_IS_PREBUILT
#define HEADER_IS_PREBUILT false
#define EACH_VENDOR_OBJECT(X)
#endif

/* A library can be newer than the header: Intel MPI is wrapped with that of MPICH 3.4. The values
 * below are those of the MPICH ABI. The traits say whether the library knows them, and
 * quirks/older_header.c has those that can be added at run time. */

#ifdef VENDOR_HAS_MPI_Session
#define HEADER_FITS_SESSIONS true
#else
#define HEADER_FITS_SESSIONS (HEADER_FAMILY == MPICH_FAMILY)
#define VENDOR_HAS_MPI_SESSION_NULL 1
#endif

#ifdef VENDOR_HAS_MPI_T_cb_safety
#define HEADER_FITS_TOOL_EVENTS true
#else
#define HEADER_FITS_TOOL_EVENTS false
#endif

#ifdef VENDOR_HAS_MPI_BUFFER_AUTOMATIC
#define HEADER_FITS_BUFFERS true
#else
#define HEADER_FITS_BUFFERS (HEADER_FAMILY == MPICH_FAMILY)
#define MPI_BUFFER_AUTOMATIC ((void *)-2)
#endif

#if HEADER_FAMILY == MPICH_FAMILY && !defined VENDOR_HAS_MPI_COMM_TYPE_HW_GUIDED
enum { MPI_COMM_TYPE_HW_GUIDED = 2, MPI_COMM_TYPE_HW_UNGUIDED = 3 };
#define VENDOR_HAS_MPI_COMM_TYPE_HW_GUIDED 1
#define VENDOR_HAS_MPI_COMM_TYPE_HW_UNGUIDED 1
#endif

#if HEADER_FAMILY == MPICH_FAMILY && !defined VENDOR_HAS_MPI_COMM_TYPE_RESOURCE_GUIDED
enum { MPI_COMM_TYPE_RESOURCE_GUIDED = 4 };
#define VENDOR_HAS_MPI_COMM_TYPE_RESOURCE_GUIDED 1
#endif

#if HEADER_FAMILY == MPICH_FAMILY && !defined VENDOR_HAS_MPI_COMBINER_VALUE_INDEX
enum { MPI_COMBINER_VALUE_INDEX = 20 };
#define VENDOR_HAS_MPI_COMBINER_VALUE_INDEX 1
#endif

#endif
