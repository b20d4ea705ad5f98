/* MPITRAMPOLINE_LIB may name a wrapper, an MPI's library or its prefix. This tells them apart from
 * the files, without loading any. Each result is the caller's to free. */
#ifndef TRAMPOLINE_VENDOR_FILES_H
#define TRAMPOLINE_VENDOR_FILES_H

#include "mpi_files.h"

/* The MPI library in a prefix. Null if there is none or several, and then *why says so. */
char *library_in_prefix(const char *prefix, char **why);

/* The MPI library that a path is, or that the wrapper there needs; or null. */
char *vendor_library_of(const char *path);
/* The installed wrapper for the interface of an MPI library. Null if there is none, with *why. */
char *prebuilt_wrapper_for(const char *library_path, char **why);

#endif
