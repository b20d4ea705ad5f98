/* Keeps the vendor's own MPI calls inside the vendor. docs/loading.md explains how. */
#ifndef TRAMPOLINE_ISOLATION_H
#define TRAMPOLINE_ISOLATION_H

#include <stdbool.h>

/* dlopen for a library that the vendor needs loaded first. */
void *open_helper_library(const char *file, int flags);
/* dlopen for the wrapper. What it brings in, and what that opens later, is the vendor's. */
void *open_wrapper_library(const char *file, int flags);

/* Whether the program's MPI names lead to the vendor instead of the trampoline. */
bool vendor_hides_trampoline(void);

#endif
