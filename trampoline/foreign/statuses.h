/* Statuses in both directions. Beside the public fields, each holds a count of bytes and whether
 * the operation was cancelled. What the wrapper leaves unwritten stays as the program had it. */
#ifndef FOREIGN_STATUSES_H
#define FOREIGN_STATUSES_H

#include "errors.h"
#include "foreign_values.h"

#define UNWRITTEN_BYTES ((uint64_t)INT64_MAX)

#pragma GCC visibility push(hidden)

/* The vendor's hidden fields are MPICH's two ints, or else Open MPI's flag and size_t. */
extern bool hidden_fields_are_packed;
/* What a status holds before the wrapper gets it. */
extern MPI_Status unwritten_status;
/* ENVELOPE(INT_MIN, INT_MIN). In memory, it needs no instruction to load it. */
extern const uint64_t envelope_signs;
/* Sets the first two. The vendor must be running. */
void find_hidden_fields(void);

void mark_unwritten(MPI_Status statuses[], int count);
/* With `sets_error`, a call that has succeeded puts MPI_SUCCESS into each. */
void statuses_from_abi(foreign_status theirs[], const MPI_Status statuses[], int count, int code,
                       bool sets_error);
/* For a status whose source or tag is negative. */
COLD void unusual_status_from_abi(foreign_status *theirs, const MPI_Status *status);
/* For callbacks, which see every field. */
foreign_status whole_status_from_abi(MPI_Status status);
MPI_Status whole_status_to_abi(foreign_status theirs);
/* The C form and both Fortran forms have one layout. */
int copy_status(void *to, const void *from);

#pragma GCC visibility pop

static inline bool is_ignored(const void *status) {
  return (uintptr_t)status <= (uintptr_t)FOREIGN_STATUS_IGNORE;
}

struct hidden_fields {
  uint64_t bytes;
  bool cancelled;
};

ALWAYS_INLINE struct hidden_fields read_hidden(const MPI_Status *status, bool packed) {
  const uint32_t *words = (const uint32_t *)status->MPI_internal;
  if (packed)
    return (struct hidden_fields){(uint64_t)(words[1] >> 1) << 32 | words[0], words[1] & 1};
  return (struct hidden_fields){(uint64_t)words[3] << 32 | words[2], words[1] & 1};
}

static inline MPI_Status with_hidden(struct hidden_fields fields, bool packed) {
  const int low = (int)fields.bytes, high = (int)(fields.bytes >> 32);
  if (packed)
    return (MPI_Status){.MPI_internal = {low, (int)((unsigned)high * 2 + fields.cancelled)}};
  return (MPI_Status){.MPI_internal = {0, fields.cancelled, low, high}};
}

/* For the functions that read or set the hidden fields. The others may be undefined. */
static inline MPI_Status hidden_to_abi(const foreign_status *theirs) {
  const struct hidden_fields fields = {status_bytes(theirs), status_is_cancelled(theirs)};
  return with_hidden(fields, hidden_fields_are_packed);
}

static inline void hidden_from_abi(foreign_status *theirs, const MPI_Status *status) {
  const struct hidden_fields fields = read_hidden(status, hidden_fields_are_packed);
  /* Open MPI stores the flag of MPI_Status_set_cancelled as it is given. */
  set_status_hidden(theirs, fields.bytes,
                    hidden_fields_are_packed ? fields.cancelled : status->MPI_internal[1]);
}

/* Source and tag as one word: one copy, and one test of both signs. */
#define ENVELOPE(source, tag) ((uint64_t)(uint32_t)(tag) << 32 | (uint32_t)(source))

/* The two cases beside the first are those of finished sends, on MPICH and on Open MPI. */
ALWAYS_INLINE void convert_status(foreign_status *theirs, const MPI_Status *status, bool packed) {
  uint64_t envelope = 0;
  memcpy(&envelope, status, sizeof envelope);
  if (UNLIKELY(envelope & envelope_signs)) {
    if (packed && envelope == ENVELOPE(UNWRITTEN(int), UNWRITTEN(int)) &&
        !memcmp(status->MPI_internal, unwritten_status.MPI_internal, sizeof(uint64_t))) {
      set_status_hidden(theirs, status_bytes(theirs), false);
      return;
    }
    if (UNLIKELY(envelope != ENVELOPE(MPI_PROC_NULL, MPI_ANY_TAG))) {
      unusual_status_from_abi(theirs, status);
      return;
    }
    envelope = ENVELOPE(FOREIGN_PROC_NULL, FOREIGN_ANY_TAG);
  }
  memcpy((char *)theirs + offsetof(foreign_status, MPI_SOURCE), &envelope, sizeof envelope);
  const struct hidden_fields fields = read_hidden(status, packed);
  set_status_hidden(theirs, fields.bytes, fields.cancelled);
}

ALWAYS_INLINE void status_from_abi(foreign_status *theirs, const MPI_Status *status) {
  if (hidden_fields_are_packed)
    convert_status(theirs, status, true);
  else
    convert_status(theirs, status, false);
}

/* How many of `room` statuses MPI_Waitsome and its kin have filled. */
static inline int statuses_filled(const int *count, int room) {
  return count && *count <= room ? *count : 0;
}

#endif
