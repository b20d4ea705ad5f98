/* Names that the standard ABI leaves out, but that mpi4py 4.0 and Score-P use without a probe.
 * This file is only compiled and linked. */
#include <mpi.h>

#define ROUND_TRIP(kind, handle) (PMPI_##kind##_f2c(MPI_##kind##_c2f(handle)) == (handle))

MPI_Handler_function *any_handler;
MPI_Comm_errhandler_fn *comm_handler;
MPI_File_errhandler_fn *file_handler;
MPI_Win_errhandler_fn *window_handler;

static int is_removed_combiner(int combiner) {
  switch (combiner) {
  case MPI_COMBINER_HVECTOR_INTEGER:
  case MPI_COMBINER_HINDEXED_INTEGER:
  case MPI_COMBINER_STRUCT_INTEGER: return 1;
  case MPI_COMBINER_HVECTOR:
  case MPI_COMBINER_HINDEXED:
  case MPI_COMBINER_STRUCT:
  default: return 0;
  }
}

static int handles_convert(void) {
  return ROUND_TRIP(Comm, MPI_COMM_NULL) && ROUND_TRIP(Errhandler, MPI_ERRHANDLER_NULL) &&
         ROUND_TRIP(File, MPI_FILE_NULL) && ROUND_TRIP(Group, MPI_GROUP_NULL) &&
         ROUND_TRIP(Info, MPI_INFO_NULL) && ROUND_TRIP(Message, MPI_MESSAGE_NULL) &&
         ROUND_TRIP(Op, MPI_OP_NULL) && ROUND_TRIP(Request, MPI_REQUEST_NULL) &&
         ROUND_TRIP(Session, MPI_SESSION_NULL) && ROUND_TRIP(Type, MPI_LB) &&
         ROUND_TRIP(Type, MPI_UB) && ROUND_TRIP(Win, MPI_WIN_NULL);
}

static int ignored_statuses_differ(void) {
  const MPI_F08_status *one = MPI_F08_STATUS_IGNORE, *many = MPI_F08_STATUSES_IGNORE;
  return one != many && MPI_F_STATUS_IGNORE != MPI_F_STATUSES_IGNORE;
}

int main(void) {
  return is_removed_combiner(MPI_COMBINER_NAMED) || !handles_convert() ||
         !ignored_statuses_differ();
}
