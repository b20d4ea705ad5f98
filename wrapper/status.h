/* Statuses. The vendor's has the three public fields side by side; whatever lies before and after
 * them travels in our five hidden ints. */
#ifndef WRAPPER_STATUS_H
#define WRAPPER_STATUS_H

#include "errors.h"
#include "values.h"

enum {
  STATUS_HEAD = offsetof(MPI_Status, MPI_SOURCE),
  /* What follows MPI_ERROR moves as one vector, which may begin with MPI_ERROR itself. */
  STATUS_VECTOR = 16,
  STATUS_TAIL = sizeof(MPI_Status) > STATUS_HEAD + 3 * sizeof(int) ? STATUS_VECTOR : 0,
  STATUS_TAIL_OFFSET = sizeof(MPI_Status) - STATUS_TAIL,
};
_Static_assert(offsetof(MPI_Status, MPI_TAG) == STATUS_HEAD + sizeof(int) &&
                   offsetof(MPI_Status, MPI_ERROR) == STATUS_HEAD + 2 * sizeof(int) &&
                   STATUS_TAIL_OFFSET <= STATUS_HEAD + 3 * sizeof(int) &&
                   STATUS_HEAD + STATUS_TAIL <= sizeof((ABI_Status){0}.hidden),
               "this MPI has an unusual MPI_Status");

enum { UNWRITTEN_ERROR = -1 };

/* Vendors leave some fields unset, after a send for one. This defines those that we read. */
static inline void prepare_status(MPI_Status *theirs) {
  static const MPI_Status unwritten = {.MPI_ERROR = UNWRITTEN_ERROR};
  const size_t start = STATUS_TAIL ? STATUS_HEAD : sizeof unwritten - STATUS_VECTOR;
  memcpy((char *)theirs + start, (const char *)&unwritten + start, STATUS_VECTOR);
}

/* Source and tag as one word: one copy, and one test of both signs. */
#define ENVELOPE(source, tag) ((uint64_t)(uint32_t)(tag) << 32 | (uint32_t)(source))
/* ENVELOPE(INT_MIN, INT_MIN). In memory, it needs no instruction to load it. */
extern const uint64_t envelope_signs __attribute__((visibility("hidden")));

static inline void hidden_from_vendor(ABI_Status *ours, const MPI_Status *theirs) {
  memcpy(ours->hidden, theirs, STATUS_HEAD);
  memcpy((char *)ours->hidden + STATUS_HEAD, (const char *)theirs + STATUS_TAIL_OFFSET,
         STATUS_TAIL);
}

/* MPI_ERROR stays as it is, except that the empty status has MPI_SUCCESS there. */
static inline void status_from_vendor(ABI_Status *ours, const MPI_Status *theirs) {
  hidden_from_vendor(ours, theirs);
  uint64_t envelope;
  memcpy(&envelope, (const char *)theirs + STATUS_HEAD, sizeof envelope);
  memcpy(ours, &envelope, sizeof envelope);
  if (LIKELY(!(envelope & envelope_signs))) return;
  /* Reading it again lets the test above overwrite its register. */
  __asm__("" ::: "memory");
  memcpy(&envelope, ours, sizeof envelope);
  if (envelope == ENVELOPE(MPI_PROC_NULL, MPI_ANY_TAG)) { /* Open MPI's finished sends */
    envelope = ENVELOPE(ABI_PROC_NULL, ABI_ANY_TAG);
    memcpy(ours, &envelope, sizeof envelope);
    return;
  }
  if (envelope == ENVELOPE(MPI_ANY_SOURCE, MPI_ANY_TAG) && theirs->MPI_ERROR == MPI_SUCCESS)
    ours->MPI_ERROR = ABI_SUCCESS;
  ours->MPI_SOURCE = rank_from_vendor(ours->MPI_SOURCE);
  ours->MPI_TAG = tag_from_vendor(ours->MPI_TAG);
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
