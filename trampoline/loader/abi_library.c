/* A binary built by another MPI's mpicc_abi has no constructor that asks for constant handles, so
 * libmpi_abi.so.1 asks for it. */
#include "handle_kind.h"

/* A strong reference would make a program's weak one strong too, and --no-undefined would then
 * miss libtrampoline, which mpicc_abi links only as needed. */
#pragma weak mpitrampoline_require_constant_handles

__attribute__((constructor)) static void require_constant_handles(void) {
  mpitrampoline_require_constant_handles();
}
