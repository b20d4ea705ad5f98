/* Says whom the program's MPI call reaches, whom the vendor's does, and whose malloc is in use. */
#include "../dummies/dummies.h"

#include <dlfcn.h>
#include <mpi.h>
#include <stdio.h>

#define CALL(library, name) (__extension__(__typeof__(&(name))) dlsym(library, #name))

int main(void) {
  void *vendor = dlopen("libvendor.so", RTLD_LAZY | RTLD_NOLOAD);
  if (!vendor || MPI_Finalize() != WRAPPER || CALL(vendor, probes)()->run() != VENDOR) return 1;
  puts(CALL(vendor, vendor_sees_allocations)() ? "the vendor's malloc" : "the system's malloc");
  return 0;
}
