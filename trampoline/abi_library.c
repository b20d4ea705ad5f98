/* A binary built by another MPI's mpicc_abi has no constructor that asks for constant handles, so
 * libmpi_abi.so.1 asks for it. */
#include "handles.h"

__attribute__((constructor)) static void require_constant_handles(void) {
  mpitrampoline_require_constant_handles();
}
