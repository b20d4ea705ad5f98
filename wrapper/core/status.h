/* Statuses. The vendor's has the three public fields side by side; whatever lies before and after
 * them travels in our five hidden ints. */
#ifndef WRAPPER_STATUS_H
#define WRAPPER_STATUS_H

#include "error_codes.h"
#include "values.h"

#include <limits.h>

enum {
  STATUS_HEAD = offsetof(MPI_Status, MPI_SOURCE),
  /* What follows MPI_ERROR moves as one vector, which may begin with MPI_ERROR itself. */
  STATUS_VECTOR = 16,
  STATUS_REST = sizeof(MPI_Status) - STATUS_HEAD - 3 * sizeof(int),
  STATUS_TAIL = STATUS_REST > STATUS_VECTOR ? STATUS_REST
                : STATUS_REST               ? STATUS_VECTOR
                                            : 0,
  STATUS_TAIL_OFFSET = sizeof(MPI_Status) - STATUS_TAIL,
};
_Static_assert(offsetof(MPI_Status, MPI_TAG) == STATUS_HEAD + sizeof(int) &&
                   offsetof(MPI_Status, MPI_ERROR) == STATUS_HEAD + 2 * sizeof(int) &&
                   STATUS_TAIL_OFFSET <= STATUS_HEAD + 3 * sizeof(int) &&
                   STATUS_HEAD + STATUS_TAIL <= sizeof((ABI_Status){0}.hidden),
               "this MPI has an unusual MPI_Status");

/* Vendors leave fields unwritten: after a send, in file I/O, when a call fails. The program's must
 * then stay as they are, so we first fill the vendor's with values that it never writes. */
enum { UNWRITTEN_FIELD = INT_MIN + 2 };
/* In the second hidden int of MPICH; the rest of the two is the count. */
enum { MPICH_CANCELLED_BIT = 1 };
/* The first vector reaches MPI_ERROR. It misses the low half of MPICH's count. */
enum { FIRST_VECTOR = STATUS_HEAD ? STATUS_HEAD + 3 * sizeof(int) - STATUS_VECTOR : 0 };

typedef int status_vector __attribute__((vector_size(STATUS_VECTOR), aligned(1), may_alias));

static inline void fill_vector(void *place) {
  *(status_vector *)place =
      (status_vector){UNWRITTEN_FIELD, UNWRITTEN_FIELD, UNWRITTEN_FIELD, UNWRITTEN_FIELD};
}

static inline void prepare_status(MPI_Status *theirs) {
  fill_vector((char *)theirs + FIRST_VECTOR);
  if (STATUS_TAIL) fill_vector((char *)theirs + STATUS_TAIL_OFFSET);
}

/* Open MPI, whose hidden fields follow the public ones, writes a request's status whole or not at
 * all, so there the first vector will do. */
static inline void prepare_request_status(MPI_Status *theirs) {
  if (HEADER_IS_STANDARD) fill_vector((char *)theirs + STATUS_TAIL_OFFSET);
  fill_vector((char *)theirs + FIRST_VECTOR);
}

static inline void prepare_statuses(MPI_Status theirs[], int count) {
  /* In a block of fixed size, gcc needs no instructions to find each status. */
  for (; count >= 32; count -= 32, theirs += 32) {
#pragma GCC unroll 32
    for (int i = 0; i < 32; i++) prepare_request_status(&theirs[i]);
  }
  for (int i = 0; i < count; i++) prepare_request_status(&theirs[i]);
}

/* Two ints as one word: one copy, and one test of both signs. */
#define INT_PAIR(first, second) ((uint64_t)(uint32_t)(second) << 32 | (uint32_t)(first))

#pragma GCC visibility push(hidden)

/* In memory, it needs no instruction to load it. */
extern const uint64_t sign_pair;

/* Each field that the vendor has written; with `of_request` see prepare_request_status. It takes
 * the status by its end and returns `code`, so that the usual path keeps neither in a register. */
COLD int unusual_status_from_vendor(ABI_Status *ours, const MPI_Status *end, bool of_request,
                                    int code);

#pragma GCC visibility pop

static inline uint64_t pair_at(const MPI_Status *theirs, size_t offset) {
  uint64_t pair;
  memcpy(&pair, (const char *)theirs + offset, sizeof pair);
  return pair;
}

static inline void hidden_from_vendor(ABI_Status *ours, const MPI_Status *theirs) {
  memcpy(ours->hidden, theirs, STATUS_HEAD);
  memcpy((char *)ours->hidden + STATUS_HEAD, (const char *)theirs + STATUS_TAIL_OFFSET,
         STATUS_TAIL);
}

enum status_origin { OF_BLOCKING_CALL, OF_REQUEST, OF_NO_REQUEST };

/* Returns `code`. MPI_ERROR stays as it is, except that the empty status has MPI_SUCCESS there. */
static inline __attribute__((always_inline)) int status_from_vendor(ABI_Status *ours,
                                                                    const MPI_Status *theirs,
                                                                    enum status_origin origin,
                                                                    int code) {
  uint64_t envelope = pair_at(theirs, STATUS_HEAD);
  if (UNLIKELY(envelope & sign_pair)) {
    /* The high half of the count, the source and the tag are equal only if all are unwritten. */
    if (HEADER_FAMILY == MPICH_FAMILY && origin == OF_REQUEST &&
        LIKELY(pair_at(theirs, FIRST_VECTOR) == envelope)) {
      ours->hidden[1] &= ~MPICH_CANCELLED_BIT; /* all that MPICH says of a finished send */
      return code;
    }
    if (origin != OF_REQUEST || HEADER_FAMILY != OPEN_MPI_FAMILY ||
        envelope != INT_PAIR(MPI_PROC_NULL, MPI_ANY_TAG))
      return unusual_status_from_vendor(ours, theirs + 1, origin != OF_BLOCKING_CALL, code);
    envelope = INT_PAIR(ABI_PROC_NULL, ABI_ANY_TAG); /* Open MPI's finished sends */
  }
  memcpy(ours, &envelope, sizeof envelope);
  hidden_from_vendor(ours, theirs);
  return code;
}

static inline ABI_Status whole_status_from_vendor(const MPI_Status *theirs) {
  ABI_Status ours = {rank_from_vendor(theirs->MPI_SOURCE),
                     tag_from_vendor(theirs->MPI_TAG),
                     error_from_vendor(theirs->MPI_ERROR),
                     {0}};
  hidden_from_vendor(&ours, theirs);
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
