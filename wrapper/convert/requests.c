/* The functions that take an array of requests. */
#include "convert.h"

#include <stdlib.h>

enum { STACK_REQUESTS = 256 };

/* The vendor's arrays. Converting the program's own in place would disturb a thread that reads a
 * request there to cancel or complete it, and would overwrite each MPI_ERROR. */
struct batch {
  MPI_Request *requests;
  MPI_Status *statuses;
  void *heap;
  MPI_Request request_space[STACK_REQUESTS];
  MPI_Status status_space[STACK_REQUESTS];
};

static void requests_to_vendor(MPI_Request *restrict theirs, const abi_handle *restrict ours,
                               int count) {
#pragma GCC unroll 4
  for (int i = 0; i < count; i++) theirs[i] = request_to_vendor(ours[i]);
}

static void requests_from_vendor(abi_handle *restrict ours, const MPI_Request *restrict theirs,
                                 int count) {
#pragma GCC unroll 4
  for (int i = 0; i < count; i++) ours[i] = request_from_vendor(theirs[i]);
}

/* Returns false if memory runs out. */
static inline bool begin(struct batch *batch, int count, const abi_handle requests[],
                         const ABI_Status statuses[]) {
  const bool copy = !SAME_HANDLES(MPI_Request) && requests;
  MPI_Request *request_space = batch->request_space;
  MPI_Status *status_space = batch->status_space;
  batch->heap = NULL;
  if (UNLIKELY(count > STACK_REQUESTS) && (copy || statuses)) {
    const size_t status_count = statuses ? (size_t)count : 0;
    batch->heap = status_space = malloc(status_count * sizeof(MPI_Status) +
                                        (copy ? (size_t)count * sizeof(MPI_Request) : 0));
    if (!batch->heap) return false;
    request_space = (MPI_Request *)(status_space + status_count);
  }
  batch->requests = copy ? request_space : (MPI_Request *)requests;
  batch->statuses = statuses ? status_space : MPI_STATUSES_IGNORE;
  if (copy) requests_to_vendor(request_space, requests, count);
  if (!statuses) return true;
#pragma GCC unroll 8
  for (int i = 0; i < count; i++) prepare_status(&status_space[i]);
  return true;
}

/* `requests` is null if the call cannot have changed them. */
static inline int end(struct batch *batch, int code, int count, abi_handle requests[]) {
  if (!SAME_HANDLES(MPI_Request) && requests)
    requests_from_vendor(requests, batch->requests, count);
  if (UNLIKELY(batch->heap)) free(batch->heap);
  return result(code);
}

static COLD int no_memory(const char *function) {
  return error_from_vendor(raise_no_memory(ON_NOTHING(function)));
}

static bool errors_are_in_statuses(int code) {
  int class = MPI_SUCCESS;
  if (LIKELY(code == MPI_SUCCESS)) return false;
  return vendor.Error_class(code, &class) == MPI_SUCCESS && class == MPI_ERR_IN_STATUS;
}

static void statuses_from_vendor(ABI_Status *restrict ours, const MPI_Status *restrict theirs,
                                 int count) {
  /* In a block of fixed size, gcc needs no instructions to find each status. */
  for (; count >= 8; count -= 8, ours += 8, theirs += 8) {
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++) status_from_vendor(&ours[i], &theirs[i]);
  }
  for (int i = 0; i < count; i++) status_from_vendor(&ours[i], &theirs[i]);
}

/* `count` is read only if the vendor has set it; a null `flag` counts as true. */
static void finish_statuses(ABI_Status ours[], const MPI_Status theirs[], int code,
                            const int *count, const int *flag) {
  if (!ours) return;
  if (errors_are_in_statuses(code)) {
    statuses_from_vendor(ours, theirs, *count);
    for (int i = 0; i < *count; i++)
      if (theirs[i].MPI_ERROR != UNWRITTEN_ERROR)
        ours[i].MPI_ERROR = error_from_vendor(theirs[i].MPI_ERROR);
  } else if (code == MPI_SUCCESS && (!flag || *flag)) {
    statuses_from_vendor(ours, theirs, *count);
  }
}

int CONVERTED(Startall)(int count, abi_handle requests[]) {
  struct batch batch;
  if (!begin(&batch, count, requests, NULL)) return no_memory("MPI_Startall");
  return end(&batch, vendor.Startall(count, batch.requests), count, requests);
}

int CONVERTED(Waitall)(int count, abi_handle requests[], ABI_Status *statuses) {
  struct batch batch;
  if (!begin(&batch, count, requests, statuses)) return no_memory("MPI_Waitall");
  const int code = (*vendor.Waitall)(count, batch.requests, batch.statuses);
  finish_statuses(statuses, batch.statuses, code, &count, NULL);
  return end(&batch, code, count, requests);
}

int CONVERTED(Waitany)(int count, abi_handle requests[], int *index, ABI_Status *status) {
  struct batch batch;
  if (!begin(&batch, count, requests, NULL)) return no_memory("MPI_Waitany");
  MPI_Status theirs;
  prepare_status(&theirs);
  const int code =
      (*vendor.Waitany)(count, batch.requests, index, status ? &theirs : MPI_STATUS_IGNORE);
  if (status) status_from_vendor(status, &theirs);
  return end(&batch, code, count, requests);
}

/* The Test and Request_get_status forms differ in whether the requests change. */
#define CHANGED(requests) (requests)
#define UNCHANGED(requests) NULL

#define TEST_ALL(Name, Requests, changed)                                                          \
  int CONVERTED(Name)(int count, Requests requests[], int *flag, ABI_Status *statuses) {           \
    struct batch batch;                                                                            \
    if (!begin(&batch, count, requests, statuses)) return no_memory("MPI_" #Name);                 \
    const int code = (*vendor.Name)(count, batch.requests, flag, batch.statuses);                  \
    finish_statuses(statuses, batch.statuses, code, &count, flag);                                 \
    return end(&batch, code, count, changed(requests));                                            \
  }
TEST_ALL(Testall, abi_handle, CHANGED)
TEST_ALL(Request_get_status_all, const abi_handle, UNCHANGED)

#define TEST_ANY(Name, Requests, changed)                                                          \
  int CONVERTED(Name)(int count, Requests requests[], int *index, int *flag, ABI_Status *status) { \
    struct batch batch;                                                                            \
    if (!begin(&batch, count, requests, NULL)) return no_memory("MPI_" #Name);                     \
    MPI_Status theirs;                                                                             \
    prepare_status(&theirs);                                                                       \
    const int code =                                                                               \
        (*vendor.Name)(count, batch.requests, index, flag, status ? &theirs : MPI_STATUS_IGNORE);  \
    if (status && (code || *flag)) status_from_vendor(status, &theirs);                            \
    return end(&batch, code, count, changed(requests));                                            \
  }
TEST_ANY(Testany, abi_handle, CHANGED)
TEST_ANY(Request_get_status_any, const abi_handle, UNCHANGED)

#define SOME(Name, Requests, changed)                                                              \
  int CONVERTED(Name)(int count, Requests requests[], int *done, int indices[],                    \
                      ABI_Status *statuses) {                                                      \
    struct batch batch;                                                                            \
    if (!begin(&batch, count, requests, statuses)) return no_memory("MPI_" #Name);                 \
    const int code = (*vendor.Name)(count, batch.requests, done, indices, batch.statuses);         \
    finish_statuses(statuses, batch.statuses, code, done, NULL);                                   \
    return end(&batch, code, count, changed(requests));                                            \
  }
SOME(Waitsome, abi_handle, CHANGED)
SOME(Testsome, abi_handle, CHANGED)
SOME(Request_get_status_some, const abi_handle, UNCHANGED)
