/* Statuses. The vendor's has the three public fields side by side; whatever lies before and after
 * them travels in our five hidden ints. */
#ifndef WRAPPER_STATUS_H
#define WRAPPER_STATUS_H

#include "errors.h"
#include "values.h"

enum {
  STATUS_HEAD = offsetof(MPI_Status, MPI_SOURCE),
  STATUS_TAIL_OFFSET = STATUS_HEAD + 3 * sizeof(int),
  STATUS_TAIL = sizeof(MPI_Status) - STATUS_TAIL_OFFSET,
};
_Static_assert(offsetof(MPI_Status, MPI_TAG) == STATUS_HEAD + sizeof(int) &&
                   offsetof(MPI_Status, MPI_ERROR) == STATUS_HEAD + 2 * sizeof(int) &&
                   sizeof(MPI_Status) <= sizeof(ABI_Status),
               "this MPI has an unusual MPI_Status");

/* Vendors leave some fields unset, after a send for one. */
enum { UNWRITTEN_ERROR = -1 };
#define UNWRITTEN_STATUS ((MPI_Status){.MPI_ERROR = UNWRITTEN_ERROR})

static inline void hidden_from_vendor(ABI_Status *ours, const MPI_Status *theirs) {
  memcpy(ours->hidden, theirs, STATUS_HEAD);
  memcpy((char *)ours->hidden + STATUS_HEAD, (const char *)theirs + STATUS_TAIL_OFFSET,
         STATUS_TAIL);
}

/* MPI_ERROR stays as it is, except that the empty status has MPI_SUCCESS there. */
static inline void status_from_vendor(ABI_Status *ours, const MPI_Status *theirs) {
  /* One word holds source and tag, for one copy and one test of both signs. */
  uint64_t envelope;
  memcpy(&envelope, (const char *)theirs + STATUS_HEAD, sizeof envelope);
  memcpy(ours, &envelope, sizeof envelope);
  hidden_from_vendor(ours, theirs);
  if (LIKELY(!(envelope & UINT64_C(0x8000000080000000)))) return;
  const int source = (int)(uint32_t)envelope, tag = (int)(uint32_t)(envelope >> 32);
  ours->MPI_SOURCE = rank_from_vendor(source);
  ours->MPI_TAG = tag_from_vendor(tag);
  if (source == MPI_ANY_SOURCE && tag == MPI_ANY_TAG && theirs->MPI_ERROR == MPI_SUCCESS)
    ours->MPI_ERROR = ABI_SUCCESS;
}

static inline ABI_Status whole_status_from_vendor(const MPI_Status *theirs) {
  ABI_Status ours = {.MPI_ERROR = error_from_vendor(theirs->MPI_ERROR)};
  status_from_vendor(&ours, theirs);
  return ours;
}

/* For the functions that read or set the hidden fields. The rest may be undefined. */
static inline MPI_Status hidden_to_vendor(const ABI_Status *ours) {
  MPI_Status theirs = {0};
  memcpy(&theirs, ours->hidden, STATUS_HEAD);
  memcpy((char *)&theirs + STATUS_TAIL_OFFSET, (const char *)ours->hidden + STATUS_HEAD,
         STATUS_TAIL);
  return theirs;
}

static inline MPI_Status whole_status_to_vendor(const ABI_Status *ours) {
  MPI_Status theirs = hidden_to_vendor(ours);
  theirs.MPI_SOURCE = rank_to_vendor(ours->MPI_SOURCE);
  theirs.MPI_TAG = tag_to_vendor(ours->MPI_TAG);
  theirs.MPI_ERROR = error_to_vendor(ours->MPI_ERROR);
  return theirs;
}

#endif
