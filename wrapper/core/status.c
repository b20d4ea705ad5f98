#include "status.h"

const uint64_t sign_pair = INT_PAIR(INT_MIN, INT_MIN);

static void mpich_hidden_from_vendor(ABI_Status *ours, const MPI_Status *theirs) {
  int high_half;
  memcpy(&high_half, (const char *)theirs + (STATUS_HEAD ? 0 : STATUS_TAIL_OFFSET) + sizeof(int),
         sizeof high_half);
  if ((high_half & ~MPICH_CANCELLED_BIT) != UNWRITTEN_FIELD)
    hidden_from_vendor(ours, theirs);
  else if (HEADER_IS_STANDARD)
    ours->hidden[1] = (ours->hidden[1] & ~MPICH_CANCELLED_BIT) | (high_half & MPICH_CANCELLED_BIT);
  else
    ours->hidden[1] |= high_half & MPICH_CANCELLED_BIT;
}

/* A flag, and then a count of two ints. */
static void open_mpi_hidden_from_vendor(ABI_Status *ours, const MPI_Status *theirs) {
  ABI_Status written;
  hidden_from_vendor(&written, theirs);
  if (written.hidden[1] != UNWRITTEN_FIELD) ours->hidden[1] = written.hidden[1];
  if (written.hidden[3] == UNWRITTEN_FIELD) return;
  ours->hidden[2] = written.hidden[2];
  ours->hidden[3] = written.hidden[3];
}

int unusual_status_from_vendor(ABI_Status *ours, const MPI_Status *end, bool of_request, int code) {
  const MPI_Status *theirs = end - 1;
  const uint64_t envelope = pair_at(theirs, STATUS_HEAD);
  if (of_request && HEADER_FAMILY == OPEN_MPI_FAMILY &&
      envelope == INT_PAIR(UNWRITTEN_FIELD, UNWRITTEN_FIELD))
    return code;
  if (theirs->MPI_SOURCE != UNWRITTEN_FIELD)
    ours->MPI_SOURCE = rank_from_vendor(theirs->MPI_SOURCE);
  if (theirs->MPI_TAG != UNWRITTEN_FIELD) ours->MPI_TAG = tag_from_vendor(theirs->MPI_TAG);
  if (of_request && envelope == INT_PAIR(MPI_ANY_SOURCE, MPI_ANY_TAG) &&
      theirs->MPI_ERROR == MPI_SUCCESS)
    ours->MPI_ERROR = ABI_SUCCESS;
  /* Of the libraries with the standard ABI, only MPICH leaves its fields unwritten. */
  if (HEADER_FAMILY == MPICH_FAMILY || HEADER_IS_STANDARD)
    mpich_hidden_from_vendor(ours, theirs);
  else if (HEADER_FAMILY == OPEN_MPI_FAMILY)
    open_mpi_hidden_from_vendor(ours, theirs);
  else
    hidden_from_vendor(ours, theirs);
  return code;
}
