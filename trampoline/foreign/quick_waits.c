/* In the direct mode MPI_Wait and MPI_Waitall call the vendor in its own types. So a status is
 * converted once, and within a family not at all. */
#include "translation.h"

struct mpich_status {
  uint32_t low_bytes, high_bytes_and_cancelled;
  int source, tag, error;
};

struct open_mpi_status {
  int source, tag, error;
  uint32_t cancelled;
  _Alignas(size_t) uint32_t low_bytes;
  uint32_t high_bytes;
};

/* Both families have -1 for MPI_ANY_TAG. MPI_ANY_SOURCE and MPI_PROC_NULL are -1 and -2, but each
 * the other way round. */
ALWAYS_INLINE void take_envelope(foreign_status *theirs, const void *source_and_tag) {
  uint64_t envelope = 0;
  memcpy(&envelope, source_and_tag, sizeof envelope);
  envelope ^= (uint32_t)envelope >> 31;
  memcpy((char *)theirs + offsetof(foreign_status, MPI_SOURCE), &envelope, sizeof envelope);
}

#if INTERFACE_IS_MPICH
typedef struct open_mpi_status other_status;

ALWAYS_INLINE void prepare(other_status *status) { (void)status; }

/* Right unless it returns other than 0, for 4 GiB and more or a cancelled request. */
ALWAYS_INLINE uint32_t take_usual_status(foreign_status *theirs, const other_status *status) {
  take_envelope(theirs, status);
  memcpy(theirs, (const char *)status + offsetof(other_status, low_bytes), sizeof(uint64_t));
  return status->high_bytes | status->cancelled;
}

ALWAYS_INLINE void complete_status(foreign_status *theirs, const other_status *status) {
  theirs->high_bytes_and_cancelled = status->high_bytes * 2 + (status->cancelled & 1);
}
#else
typedef struct mpich_status other_status;

/* Of a finished send, MPICH writes only whether it was cancelled. */
ALWAYS_INLINE void prepare(other_status *status) { status->source = UNWRITTEN(int); }

ALWAYS_INLINE uint32_t take_usual_status(foreign_status *theirs, const other_status *status) {
  theirs->cancelled = 0;
  if (status->source != UNWRITTEN(int)) {
    take_envelope(theirs, &status->source);
    theirs->bytes = status->low_bytes;
  }
  return status->high_bytes_and_cancelled;
}

ALWAYS_INLINE void complete_status(foreign_status *theirs, const other_status *status) {
  theirs->cancelled = (int)(status->high_bytes_and_cancelled & 1);
  if (status->source != UNWRITTEN(int))
    theirs->bytes |= (uint64_t)(status->high_bytes_and_cancelled >> 1) << 32;
}
#endif

static __attribute__((noinline)) void take_statuses(int count, foreign_status *theirs,
                                                    const other_status *statuses) {
  uint32_t unusual = 0;
  FOR_MANY(i, count) {
    theirs[i].MPI_ERROR = FOREIGN_SUCCESS;
    unusual |= take_usual_status(&theirs[i], &statuses[i]);
  }
  if (UNLIKELY(unusual)) FOR_INDEX(i, count) complete_status(&theirs[i], &statuses[i]);
}

static int (*vendor_wait)(void *request, void *status);
static int (*vendor_waitall)(int count, void *requests, void *statuses);

#define IGNORED_BY(mpich) ((void *)(uintptr_t)(mpich))

/* A late-bound handle is the vendor's own, and MPICH's is its low half. */
ALWAYS_INLINE int wait_on(bool mpich, foreign_request *request, foreign_status *status) {
  if (UNLIKELY(!request)) return foreign_Wait(request, status);
  MPI_Request handle = request_to_abi(*request);
  if (mpich == INTERFACE_IS_MPICH) {
    vendor_wait(&handle, status);
  } else if (is_ignored(status)) {
    vendor_wait(&handle, IGNORED_BY(mpich));
  } else {
    other_status other;
    prepare(&other);
    vendor_wait(&handle, &other);
    if (UNLIKELY(take_usual_status(status, &other))) complete_status(status, &other);
    if (UNLIKELY(other.source == (FOREIGN_ANY_SOURCE ^ 1)))
      status->MPI_ERROR = FOREIGN_SUCCESS; /* an empty status */
  }
  if (LIKELY(handle == request_null())) *request = FOREIGN_REQUEST_NULL;
  return FOREIGN_SUCCESS;
}

#define DEFINE_WAITS(family, mpich, Handle)                                                        \
  static int wait_on_##family(foreign_request *request, foreign_status *status) {                  \
    return wait_on(mpich, request, status);                                                        \
  }                                                                                                \
  static int waitall_on_##family(int count, foreign_request *restrict requests,                    \
                                 foreign_status *restrict statuses) {                              \
    if (UNLIKELY((unsigned)count > STACK_REQUESTS || !requests))                                   \
      return foreign_Waitall(count, requests, statuses);                                           \
    Handle handles[STACK_REQUESTS];                                                                \
    other_status others[STACK_REQUESTS];                                                           \
    FOR_MANY(i, count) handles[i] = (Handle)(uintptr_t)request_to_abi(requests[i]);                \
    if ((mpich) == INTERFACE_IS_MPICH) {                                                           \
      vendor_waitall(count, handles, statuses);                                                    \
    } else if (is_ignored(statuses)) {                                                             \
      vendor_waitall(count, handles, IGNORED_BY(mpich));                                           \
    } else {                                                                                       \
      FOR_MANY(i, count) prepare(&others[i]);                                                      \
      vendor_waitall(count, handles, others);                                                      \
      take_statuses(count, statuses, others);                                                      \
    }                                                                                              \
    const Handle null = (Handle)(uintptr_t)request_null();                                         \
    FOR_MANY(i, count) if (LIKELY(handles[i] == null)) requests[i] = FOREIGN_REQUEST_NULL;         \
    return FOREIGN_SUCCESS;                                                                        \
  }
DEFINE_WAITS(mpich, true, uint32_t)
DEFINE_WAITS(open_mpi, false, uintptr_t)

static int (*chosen_wait)(foreign_request *, foreign_status *) = foreign_Wait;
static int (*chosen_waitall)(int, foreign_request *, foreign_status *) = foreign_Waitall;

int quick_Wait(foreign_request *request, foreign_status *status) {
  return chosen_wait(request, status);
}

int quick_Waitall(int count, foreign_request requests[], foreign_status *statuses) {
  return chosen_waitall(count, requests, statuses);
}

/* There is no such mode while several threads call MPI. */
void follow_direct_mode(const struct mpt_direct *mode) {
  const bool mpich = mode && mode->wait && strcmp(mode->family, "mpich") == 0;
  const bool open_mpi = mode && mode->wait && strcmp(mode->family, "openmpi") == 0;
  if (!mode && !is_direct) return;
  is_direct = mode;
  choose_posts(mode);
  if (mpich || open_mpi) {
    vendor_wait = (int (*)(void *, void *))mode->wait;
    vendor_waitall = (int (*)(int, void *, void *))mode->waitall;
  }
  chosen_wait = mpich ? wait_on_mpich : open_mpi ? wait_on_open_mpi : foreign_Wait;
  chosen_waitall = mpich ? waitall_on_mpich : open_mpi ? waitall_on_open_mpi : foreign_Waitall;
}
