/* The layer's wait, test and get-status functions. A call in which no request is owned goes down as
 * it is, and so does one with a null output, to be refused there. */
#include "completion.h"

static __attribute__((noinline)) int wait_for_owned(MPI_Request *request, MPI_Status *status) {
  return complete_one("MPI_Wait", WAIT, request, &(int){0}, status);
}

int owned_Wait(MPI_Request *request, MPI_Status *status) {
  const struct request_slot *slot = request ? find_slot(*request) : NULL;
  if (LIKELY(!slot)) return below_requests.Wait(request, status);
  struct request_record *record = slot->lasting;
  if (!record && !slot->fleeting) return below_requests.Wait(request, status);
  if (!record || !record->compound || !is_plainly_alone(record) || !record->active ||
      running(record)->done)
    return wait_for_owned(request, status);
  record->active = false;
  return below_requests.Wait(request, status);
}

int owned_Test(MPI_Request *request, int *flag, MPI_Status *status) {
  if (!flag || !request || !is_owned(*request)) return below_requests.Test(request, flag, status);
  return complete_one("MPI_Test", TEST, request, flag, status);
}

int owned_Request_get_status(MPI_Request request, int *flag, MPI_Status *status) {
  if (!flag || !is_owned(request)) return below_requests.Request_get_status(request, flag, status);
  return complete_one("MPI_Request_get_status", INSPECT, &request, flag, status);
}

int owned_Waitany(int count, MPI_Request requests[], int *index, MPI_Status *status) {
  if (!index || !owns_any_request(count, requests))
    return below_requests.Waitany(count, requests, index, status);
  return complete_any("MPI_Waitany", WAIT, count, requests, index, &(int){0}, status);
}

int owned_Waitall(int count, MPI_Request requests[], MPI_Status *statuses) {
  if (!owns_any_request(count, requests)) return below_requests.Waitall(count, requests, statuses);
  return complete_all("MPI_Waitall", WAIT, count, requests, &(int){0}, statuses);
}

#define DEFINE_ANY(Name, mode, Requests)                                                           \
  int owned_##Name(int count, Requests requests[], int *index, int *flag, MPI_Status *status) {    \
    if (!index || !flag || !owns_any_request(count, requests))                                     \
      return below_requests.Name(count, requests, index, flag, status);                            \
    return complete_any("MPI_" #Name, mode, count, requests, index, flag, status);                 \
  }
DEFINE_ANY(Testany, TEST, MPI_Request)
DEFINE_ANY(Request_get_status_any, INSPECT, const MPI_Request)

#define DEFINE_ALL(Name, mode, Requests)                                                           \
  int owned_##Name(int count, Requests requests[], int *flag, MPI_Status *statuses) {              \
    if (!flag || !owns_any_request(count, requests))                                               \
      return below_requests.Name(count, requests, flag, statuses);                                 \
    return complete_all("MPI_" #Name, mode, count, requests, flag, statuses);                      \
  }
DEFINE_ALL(Testall, TEST, MPI_Request)
DEFINE_ALL(Request_get_status_all, INSPECT, const MPI_Request)

#define DEFINE_SOME(Name, mode, Requests)                                                          \
  int owned_##Name(int count, Requests requests[], int *done, int indices[],                       \
                   MPI_Status *statuses) {                                                         \
    if (!done || !indices || !owns_any_request(count, requests))                                   \
      return below_requests.Name(count, requests, done, indices, statuses);                        \
    return complete_some("MPI_" #Name, mode, count, requests, done, indices, statuses);            \
  }
DEFINE_SOME(Waitsome, WAIT, MPI_Request)
DEFINE_SOME(Testsome, TEST, MPI_Request)
DEFINE_SOME(Request_get_status_some, INSPECT, const MPI_Request)
