/* Keeps the vendor's own MPI calls inside the vendor. docs/internals/loading.md explains how. */
#ifndef TRAMPOLINE_ISOLATION_H
#define TRAMPOLINE_ISOLATION_H

/* dlopen for a library that the vendor needs loaded first. */
void *open_helper_library(const char *file, int flags);
/* dlopen for the wrapper. What it brings in, and what that opens later, is the vendor's. */
void *open_wrapper_library(const char *file, int flags);

/* The MPI library to which the program's calls lead instead of the trampoline, or null. */
const char *mpi_before_trampoline(void);

#endif
