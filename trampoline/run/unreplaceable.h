/* MPIs that no library can stand in for: one that is linked in, and one of unknown interface. */
#ifndef TRAMPOLINE_RUN_UNREPLACEABLE_H
#define TRAMPOLINE_RUN_UNREPLACEABLE_H

#include "interfaces.h"
#include "trampoline/platform/dependencies.h"

/* The interface of an MPI that is linked into a program, or null. */
const struct interface *static_mpi_in(const struct elf_file *program);
_Noreturn void refuse_static_mpi(const char *program, const struct interface *interface);
/* Refuses it only where the chosen wrapper's launcher would start each rank as a job of its own. */
void refuse_static_mpi_of_other_family(const struct dependency *program);

/* For an object that links none of mpi_libraries. It passes if its MPI is the chosen vendor. */
void refuse_unreplaceable_mpi(const struct dependency *object, bool is_main_program);

#endif
