#include "partition_transfers.h"

bool has_finished(struct compound *compound, MPI_Request *request) {
  if (*request == MPI_REQUEST_NULL) return true;
  int complete = 0;
  const int code = mpi.Test(request, &complete, MPI_STATUS_IGNORE);
  if (code == MPI_SUCCESS) return complete;
  if (compound->error == MPI_SUCCESS) {
    compound->error = code;
    raise_from_line(((const struct transfer *)compound->state)->line, code);
  }
  *request = MPI_REQUEST_NULL;
  return true;
}

void finish_transfer(struct compound *compound) {
  struct transfer *transfer = compound->state;
  const bool has_peer = transfer->peer != MPI_PROC_NULL;
  transfer->is_first_round = false;
  compound->status.MPI_SOURCE = transfer->peer;
  compound->status.MPI_TAG = has_peer ? transfer->tag : MPI_ANY_TAG;
  if (has_peer)
    mpi.Status_set_elements_c(&compound->status, MPI_BYTE,
                              smaller_count(bytes_of(transfer), transfer->announcement.bytes));
}

int refuse_to_cancel(struct compound *compound) {
  const struct transfer *transfer = compound->state;
  return raise_error(ON_COMM("MPI_Cancel", (MPI_Comm)transfer->line.record->comm), ABI_ERR_REQUEST,
                     "a partitioned request cannot be cancelled");
}

int refuse_partition(const char *function, const struct transfer *transfer, const char *reason) {
  return raise_error(ON_COMM(function, (MPI_Comm)transfer->line.record->comm), ABI_ERR_ARG, reason);
}
