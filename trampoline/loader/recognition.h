/* What a symbol's name and a loaded object's links say about whose it is. */
#ifndef TRAMPOLINE_RECOGNITION_H
#define TRAMPOLINE_RECOGNITION_H

#include "../platform/elf_object.h"
#include "../support/mpi_libraries.h"

/* MPI_, PMPI_, MPIX_ and PMPIX_, and in lower case for Fortran. */
bool is_mpi_name(const char *name);
/* Whether it names a function of ours, in any language. Other software has names with those
 * prefixes too, as Cray's GPU transport has mpix_gtl_init. */
bool names_our_function(const char *name);

/* One of our libraries, or built against one. It is the program's, whoever opened it. */
bool links_our_libraries(const elf_object *object);
/* What it is, if it has the soname of one of MPICH's or Open MPI's libraries. Otherwise null. It
 * may be a vendor's, or one of ours that stands in for it. */
const struct mpi_library *vendor_soname_of(const elf_object *object);
/* Whether it has such a soname, or is Open MPI's run-time library. */
bool is_part_of_an_mpi(const elf_object *object);

#endif
