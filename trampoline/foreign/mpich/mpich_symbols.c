/* The variables and further functions that MPICH's mpi.h refers to. */
#include "../translation.h"
#include "mpich_sentinels.h"

struct buffers_and_status mpipriv1_;
struct statuses_and_codes mpipriv2_;
struct arguments mpiprivc_;
int mpifcmb5_, mpifcmb9_, mpifcmba_;
int MPIR_F08_MPI_BOTTOM, MPIR_F08_MPI_IN_PLACE;
foreign_status MPIR_F08_MPI_STATUS_IGNORE_OBJ, MPIR_F08_MPI_STATUSES_IGNORE_OBJ;

EXPORT_POINTER(MPI_F_STATUS_IGNORE, &mpipriv1_.status_ignore);
EXPORT_POINTER(MPI_F_STATUSES_IGNORE, &mpipriv2_.statuses_ignore);
EXPORT_POINTER(MPI_F08_STATUS_IGNORE, &MPIR_F08_MPI_STATUS_IGNORE_OBJ);
EXPORT_POINTER(MPI_F08_STATUSES_IGNORE, &MPIR_F08_MPI_STATUSES_IGNORE_OBJ);
EXPORT_POINTER(MPI_UNWEIGHTED, FOREIGN_UNWEIGHTED);
EXPORT_POINTER(MPI_WEIGHTS_EMPTY, FOREIGN_WEIGHTS_EMPTY);
EXPORT_POINTER(MPI_T_PVAR_ALL_HANDLES, FOREIGN_T_PVAR_ALL_HANDLES);

/* Libraries that wrap the Fortran functions, such as profilers, compare with these. */
EXPORT_POINTER(MPIR_F_MPI_BOTTOM, &mpipriv1_.bottom);
EXPORT_POINTER(MPIR_F_MPI_IN_PLACE, &mpipriv1_.in_place);
EXPORT_POINTER(MPIR_F_MPI_UNWEIGHTED, &mpifcmb5_);
EXPORT_POINTER(MPIR_F_MPI_WEIGHTS_EMPTY, &mpifcmb9_);
EXPORT_POINTER(MPIR_F_MPI_BUFFER_AUTOMATIC, &mpifcmba_);
EXPORT_POINTER(MPI_F_ERRCODES_IGNORE, &mpipriv2_.errcodes_ignore);
EXPORT_POINTER(MPI_F_ARGVS_NULL, &mpiprivc_.argvs_null);
EXPORT_POINTER(MPI_F_ARGV_NULL, &mpiprivc_.argv_null);

static int duplicate(foreign_comm object, int keyval, void *state, void *in, void *out, int *flag) {
  (void)object, (void)keyval, (void)state;
  return copy_attribute(in, out, flag);
}
EXPORT_AS(MPIR_Dup_fn, duplicate);

static int gpu_query_support(int gpu, int *supported) {
  enum { CUDA, ZE, HIP };
  if (!supported || gpu < CUDA || gpu > HIP)
    return finish(
        raise_error(ON_NOTHING("MPIX_GPU_query_support"), MPI_ERR_ARG, "an argument is invalid"));
  *supported = gpu == CUDA ? abi.Query_cuda_support()
               : gpu == ZE ? abi.Query_ze_support()
                           : abi.Query_hip_support();
  return FOREIGN_SUCCESS;
}
EXPORT(MPIX_GPU_query_support, gpu_query_support);

static int request_is_complete(foreign_request request) {
  int complete = 0;
  foreign_Request_get_status(request, &complete, FOREIGN_STATUS_IGNORE);
  return complete;
}
EXPORT(MPIX_Request_is_complete, request_is_complete);

/* Nothing here can make one. */
static int test_threadcomm(foreign_comm comm, int *flag) {
  const int code = foreign_Comm_test_inter(comm, flag);
  if (code == FOREIGN_SUCCESS) *flag = 0;
  return code;
}
EXPORT(MPIX_Comm_test_threadcomm, test_threadcomm);
