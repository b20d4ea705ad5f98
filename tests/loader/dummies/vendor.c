#include "dummies.h"
#include "vendor_mpi.h"

#include <dlfcn.h>

int PMPI_Init(int *argc, char ***argv) { return argc || argv ? 0 : VENDOR; }
int MPI_Init(int *argc, char ***argv) { return PMPI_Init(argc, argv); }
int MPI_Finalize(void) { return VENDOR; }
int PMPI_Finalize(void) { return VENDOR; }
int MPIX_Query_cuda_support(void) { return VENDOR; }
int layer(void) { return VENDOR; }

int MPI_Initialized(int *flag) {
  *flag = 0;
  return 0;
}

#pragma weak mpix_gtl_init
int vendor_transport(void) { return mpix_gtl_init ? mpix_gtl_init() : 0; }

/* `volatile` prevents a tail call, which would make the test the caller. */
void *vendor_dlopen(const char *file, int flags) {
  void *volatile handle = dlopen(file, flags);
  return handle;
}

void *vendor_dlsym(void *handle, const char *name) {
  void *volatile address = dlsym(handle, name);
  return address;
}
