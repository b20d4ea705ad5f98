/* Libraries of the program's that were built for a native MPI. The dynamic linker leads their calls
 * to the trampoline, which would misread their handles and constants. */
#ifndef TRAMPOLINE_NATIVE_LIBRARIES_H
#define TRAMPOLINE_NATIVE_LIBRARIES_H

#include "../platform/elf_object.h"

#include <mpitrampoline-wrapper.h>

struct running_mpi {
  const struct mpt_wrapper *wrapper;
  const struct mpt_binding *binding;
  enum mpt_handles handles;
};

/* Binds each such library to the vendor, or ends the process where that would not be right: those
 * among `objects` now, and those that the program opens later before their constructors. The
 * caller holds the dynamic linker's lock. */
void admit_native_libraries(const struct elf_objects *objects, struct running_mpi mpi);

#endif
