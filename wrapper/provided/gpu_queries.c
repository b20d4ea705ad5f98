/* MPIX_Query_*_support: the vendor's answer under whichever name it has, or else no. */
#include "provided.h"

static int no_support(void) { return 0; }

#ifdef MPIX_GPU_SUPPORT_ZE
/* MPICH 3.4 answers for Level Zero only through its general query. */
static int (*query_gpu)(int kind, int *supported);

static int query_ze(void) {
  int supported = 0;
  return query_gpu(MPIX_GPU_SUPPORT_ZE, &supported) == MPI_SUCCESS && supported;
}
#endif

void provide_gpu_queries(void) {
  if (mpi.Query_rocm_support) PROVIDE(Query_hip_support, mpi.Query_rocm_support);
  if (mpi.Query_hip_support) PROVIDE(Query_rocm_support, mpi.Query_hip_support);
#ifdef MPIX_GPU_SUPPORT_ZE
  query_gpu = (int (*)(int, int *))find_vendor_symbol("MPIX_GPU_query_support");
  if (query_gpu) PROVIDE(Query_ze_support, query_ze);
#endif
  PROVIDE(Query_cuda_support, no_support);
  PROVIDE(Query_hip_support, no_support);
  PROVIDE(Query_rocm_support, no_support);
  PROVIDE(Query_ze_support, no_support);
}
