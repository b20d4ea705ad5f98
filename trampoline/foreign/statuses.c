#include "statuses.h"

bool hidden_fields_are_packed;
MPI_Status unwritten_status;
const uint64_t envelope_signs = ENVELOPE(INT_MIN, INT_MIN);

void find_hidden_fields(void) {
  const uint64_t bytes = UINT64_C(0x300000005);
  MPI_Status probe = {0};
  abi.Status_set_elements_x(&probe, MPI_BYTE, (MPI_Count)bytes);
  abi.Status_set_cancelled(&probe, 1);
  const bool packed = read_hidden(&probe, true).bytes == bytes;
  const struct hidden_fields found = read_hidden(&probe, packed);
  if (found.bytes != bytes || !found.cancelled)
    stop("this MPI library's MPI_Status is neither like MPICH's nor like Open MPI's, so a program "
         "built for " INTERFACE_NAME " cannot run on it. Build the program with our mpicc.");
  hidden_fields_are_packed = packed;
  MPI_Status status = with_hidden((struct hidden_fields){UNWRITTEN_BYTES, false}, packed);
  status.MPI_SOURCE = status.MPI_TAG = status.MPI_ERROR = UNWRITTEN(int);
  unwritten_status = status;
}

void mark_unwritten(MPI_Status statuses[], int count) {
  const MPI_Status unwritten = unwritten_status;
  FOR_MANY(i, count) statuses[i] = unwritten;
}

void unusual_status_from_abi(foreign_status *theirs, const MPI_Status *status) {
  if (status->MPI_SOURCE != UNWRITTEN(int)) theirs->MPI_SOURCE = rank_from_abi(status->MPI_SOURCE);
  if (status->MPI_TAG != UNWRITTEN(int)) theirs->MPI_TAG = tag_from_abi(status->MPI_TAG);
  if (status->MPI_ERROR == MPI_SUCCESS) theirs->MPI_ERROR = FOREIGN_SUCCESS; /* an empty status */
  const struct hidden_fields fields = read_hidden(status, hidden_fields_are_packed);
  set_status_hidden(theirs, fields.bytes == UNWRITTEN_BYTES ? status_bytes(theirs) : fields.bytes,
                    fields.cancelled);
}

void statuses_from_abi(foreign_status theirs[restrict], const MPI_Status statuses[restrict],
                       int count, int code, bool sets_error) {
  if (sets_error && code == MPI_SUCCESS) FOR_MANY(i, count) theirs[i].MPI_ERROR = FOREIGN_SUCCESS;
  if (hidden_fields_are_packed) {
    FOR_MANY(i, count) convert_status(&theirs[i], &statuses[i], true);
  } else {
    FOR_MANY(i, count) convert_status(&theirs[i], &statuses[i], false);
  }
  for (int i = 0; code != MPI_SUCCESS && i < count; i++)
    if (statuses[i].MPI_ERROR != UNWRITTEN(int))
      theirs[i].MPI_ERROR = error_from_abi(statuses[i].MPI_ERROR);
}

/* The vendor may not have set MPI_ERROR, and junk there has no class to ask for. */
foreign_status whole_status_from_abi(MPI_Status status) {
  foreign_status theirs = {.MPI_SOURCE = rank_from_abi(status.MPI_SOURCE),
                           .MPI_TAG = tag_from_abi(status.MPI_TAG),
                           .MPI_ERROR = FOREIGN_SUCCESS};
  hidden_from_abi(&theirs, &status);
  return theirs;
}

MPI_Status whole_status_to_abi(foreign_status theirs) {
  MPI_Status status = hidden_to_abi(&theirs);
  status.MPI_SOURCE = rank_to_abi(theirs.MPI_SOURCE);
  status.MPI_TAG = tag_to_abi(theirs.MPI_TAG);
  status.MPI_ERROR = error_to_abi(theirs.MPI_ERROR);
  return status;
}

/* The wrapper reports the missing status. */
static int refuse_status(void) { return finish(abi.Status_c2f(NULL, NULL)); }

int copy_status(void *to, const void *from) {
  if (is_ignored(to) || is_ignored(from)) return refuse_status();
  memmove(to, from, sizeof(foreign_status));
  return FOREIGN_SUCCESS;
}

#define ACCESSORS(name, FIELD)                                                                     \
  static int get_##name(const foreign_status *status, int *value) {                                \
    if (is_ignored(status) || !value) return refuse_status();                                      \
    *value = status->FIELD;                                                                        \
    return FOREIGN_SUCCESS;                                                                        \
  }                                                                                                \
  static int set_##name(foreign_status *status, int value) {                                       \
    if (is_ignored(status)) return refuse_status();                                                \
    status->FIELD = value;                                                                         \
    return FOREIGN_SUCCESS;                                                                        \
  }                                                                                                \
  EXPORT(MPI_Status_get_##name, get_##name);                                                       \
  EXPORT(MPI_Status_set_##name, set_##name)
ACCESSORS(source, MPI_SOURCE);
ACCESSORS(tag, MPI_TAG);
ACCESSORS(error, MPI_ERROR);
