/* The functions that take an array of requests. */
#include "convert.h"

#include "trampoline/runtime/request_arrays.h"

static void requests_to_vendor(MPI_Request *restrict theirs, const abi_handle *restrict ours,
                               int count) {
#pragma GCC unroll 8
  for (int i = 0; i < count; i++) theirs[i] = request_to_vendor(ours[i]);
}

static void requests_from_vendor(abi_handle *restrict ours, const MPI_Request *restrict theirs,
                                 int count) {
#pragma GCC unroll 8
  for (int i = 0; i < count; i++) ours[i] = request_from_vendor(theirs[i]);
}

/* Returns false if memory runs out. */
static inline bool open_arrays(struct request_arrays *arrays, int count,
                               const abi_handle requests[], const ABI_Status statuses[]) {
  const bool copy = !SAME_HANDLES(MPI_Request) && requests;
  if (!open_request_arrays(arrays, count, copy, statuses)) return false;
  if (copy)
    requests_to_vendor(arrays->requests, requests, count);
  else
    arrays->requests = (MPI_Request *)requests;
  if (statuses)
    prepare_statuses(arrays->statuses, count);
  else
    arrays->statuses = MPI_STATUSES_IGNORE;
  return true;
}

/* `requests` is null if the call cannot have changed them. */
static inline int close_arrays(struct request_arrays *arrays, int code, int count,
                               abi_handle requests[]) {
  if (!SAME_HANDLES(MPI_Request) && requests)
    requests_from_vendor(requests, arrays->requests, count);
  close_request_arrays(arrays);
  return code_in(code, ON_OPERATIONS);
}

static COLD int no_memory(const char *function) {
  return conclude_call(raise_no_memory(ON_NOTHING(function)));
}

/* The standard leaves MPI_ERROR alone after a call that has succeeded. Every vendor sets it in
 * MPI_Waitall, and Open MPI in each function that takes an array. */
enum { ALL_CALLS_SET_ERROR = HEADER_FAMILY == OPEN_MPI_FAMILY };

static inline __attribute__((always_inline)) void
one_status_from_vendor(ABI_Status *ours, const MPI_Status *theirs, bool sets_error) {
  if (sets_error) ours->MPI_ERROR = ABI_SUCCESS;
  status_from_vendor(ours, theirs, OF_REQUEST, 0);
}

/* In a block of fixed size, gcc needs no instructions to find each status. */
static __attribute__((noinline)) void
many_statuses_from_vendor(ABI_Status *restrict ours, const MPI_Status *restrict theirs, int count) {
  for (; count >= 32; count -= 32, ours += 32, theirs += 32) {
#pragma GCC unroll 32
    for (int i = 0; i < 32; i++) one_status_from_vendor(&ours[i], &theirs[i], true);
  }
  for (int i = 0; i < count; i++) one_status_from_vendor(&ours[i], &theirs[i], true);
}

static COLD void finish_failed_statuses(ABI_Status ours[], const MPI_Status theirs[], int code,
                                        const int *count) {
  int class = MPI_SUCCESS;
  if (AWAKE(Error_class)(failure_code(code), &class) != MPI_SUCCESS || class != MPI_ERR_IN_STATUS)
    return;
  for (int i = 0; i < *count; i++) {
    one_status_from_vendor(&ours[i], &theirs[i], false);
    if (theirs[i].MPI_ERROR != UNWRITTEN_FIELD)
      ours[i].MPI_ERROR = error_from_vendor(theirs[i].MPI_ERROR);
  }
}

/* `count` is read only if the vendor has set it; a null `flag` counts as true. */
static inline __attribute__((always_inline)) void
finish_statuses(ABI_Status ours[], const MPI_Status theirs[], int code, const int *count,
                const int *flag, bool sets_error) {
  if (!ours) return;
  if (has_failed(code)) {
    finish_failed_statuses(ours, theirs, code, count);
    return;
  }
  const int done = !flag || *flag ? *count : 0;
  if (done >= 32 && sets_error)
    many_statuses_from_vendor(ours, theirs, done);
  else
    for (int i = 0; i < done; i++) one_status_from_vendor(&ours[i], &theirs[i], sets_error);
}

/* Whether a request was completed matters only if the source or the tag is special. */
static inline __attribute__((always_inline)) void
finish_any_status(ABI_Status *ours, const MPI_Status *theirs, int code, const int *index) {
  if (LIKELY(!(pair_at(theirs, STATUS_HEAD) & sign_pair)) || has_failed(code) || *index < 0)
    status_from_vendor(ours, theirs, OF_NO_REQUEST, 0);
  else
    status_from_vendor(ours, theirs, OF_REQUEST, 0);
}

int CONVERTED(Startall)(int count, abi_handle requests[]) {
  struct request_arrays arrays;
  if (!open_arrays(&arrays, count, requests, NULL)) return no_memory("MPI_Startall");
  return close_arrays(&arrays, AWAKE(Startall)(count, arrays.requests), count, requests);
}

int CONVERTED(Waitall)(int count, abi_handle requests[], ABI_Status *statuses) {
  struct request_arrays arrays;
  if (!open_arrays(&arrays, count, requests, statuses)) return no_memory("MPI_Waitall");
  const int code = AWAKE(Waitall)(count, arrays.requests, arrays.statuses);
  finish_statuses(statuses, arrays.statuses, code, &count, NULL, true);
  return close_arrays(&arrays, code, count, requests);
}

int CONVERTED(Waitany)(int count, abi_handle requests[], int *index, ABI_Status *status) {
  struct request_arrays arrays;
  if (!open_arrays(&arrays, count, requests, NULL)) return no_memory("MPI_Waitany");
  MPI_Status theirs;
  prepare_request_status(&theirs);
  const int code =
      AWAKE(Waitany)(count, arrays.requests, index, status ? &theirs : MPI_STATUS_IGNORE);
  if (status) finish_any_status(status, &theirs, code, index);
  return close_arrays(&arrays, code, count, requests);
}

/* The Test and Request_get_status forms differ in whether the requests change. */
#define CHANGED(requests) (requests)
#define UNCHANGED(requests) NULL

#define TEST_ALL(Name, Requests, changed)                                                          \
  int CONVERTED(Name)(int count, Requests requests[], int *flag, ABI_Status *statuses) {           \
    struct request_arrays arrays;                                                                  \
    if (!open_arrays(&arrays, count, requests, statuses)) return no_memory("MPI_" #Name);          \
    const int code = AWAKE(Name)(count, arrays.requests, flag, arrays.statuses);                   \
    finish_statuses(statuses, arrays.statuses, code, &count, flag, ALL_CALLS_SET_ERROR);           \
    return close_arrays(&arrays, code, count, changed(requests));                                  \
  }
TEST_ALL(Testall, abi_handle, CHANGED)
TEST_ALL(Request_get_status_all, const abi_handle, UNCHANGED)

#define TEST_ANY(Name, Requests, changed)                                                          \
  int CONVERTED(Name)(int count, Requests requests[], int *index, int *flag, ABI_Status *status) { \
    struct request_arrays arrays;                                                                  \
    if (!open_arrays(&arrays, count, requests, NULL)) return no_memory("MPI_" #Name);              \
    MPI_Status theirs;                                                                             \
    prepare_request_status(&theirs);                                                               \
    const int code =                                                                               \
        AWAKE(Name)(count, arrays.requests, index, flag, status ? &theirs : MPI_STATUS_IGNORE);    \
    if (status && (has_failed(code) || *flag)) finish_any_status(status, &theirs, code, index);    \
    return close_arrays(&arrays, code, count, changed(requests));                                  \
  }
TEST_ANY(Testany, abi_handle, CHANGED)
TEST_ANY(Request_get_status_any, const abi_handle, UNCHANGED)

#define SOME(Name, Requests, changed)                                                              \
  int CONVERTED(Name)(int count, Requests requests[], int *done, int indices[],                    \
                      ABI_Status *statuses) {                                                      \
    struct request_arrays arrays;                                                                  \
    if (!open_arrays(&arrays, count, requests, statuses)) return no_memory("MPI_" #Name);          \
    const int code = AWAKE(Name)(count, arrays.requests, done, indices, arrays.statuses);          \
    finish_statuses(statuses, arrays.statuses, code, done, NULL, ALL_CALLS_SET_ERROR);             \
    return close_arrays(&arrays, code, count, changed(requests));                                  \
  }
SOME(Waitsome, abi_handle, CHANGED)
SOME(Testsome, abi_handle, CHANGED)
SOME(Request_get_status_some, const abi_handle, UNCHANGED)
