/* The binary interfaces that a program may have been built for, and their libraries' names. */
#ifndef TRAMPOLINE_MPI_LIBRARIES_H
#define TRAMPOLINE_MPI_LIBRARIES_H

#include <stdbool.h>

struct interface {
  const char *title;  /* for messages */
  const char *family; /* as a wrapper names it, and our folder for it; null for the standard ABI */
};

extern const struct interface mpich_interface, openmpi_interface, standard_interface;

enum library_part { C_PART, MPIF_H_PART, USE_MPI_PART, F08_PART, CXX_PART };

/* Libraries of one interface and part stand in for each other. */
struct mpi_library {
  const char *soname;
  const struct interface *interface;
  enum library_part part;
};

/* It ends with a null soname. */
extern const struct mpi_library mpi_libraries[];

/* Null for any other name, and for null. */
const struct mpi_library *mpi_library_named(const char *soname);
const struct mpi_library *mpi_library_for(const struct interface *interface,
                                          enum library_part part);
/* Whether a name is that of an MPI's C library, in a version that is not among them. */
bool is_unknown_mpi_soname(const char *name);

#endif
