/* For functions that may stay unsupported on a vendor that lacks them. */
#ifndef TESTS_MPI_UNSUPPORTED_H
#define TESTS_MPI_UNSUPPORTED_H

#include "check.h"
#include <dlfcn.h>
#include <stdint.h>

/* What the error handlers have seen since the last take_raised(). */
static struct raised {
  int calls, code;
  uintptr_t object;
} raised;

static inline void record_raised(uintptr_t object, int code) {
  raised = (struct raised){raised.calls + 1, code, object};
}

static inline struct raised take_raised(void) {
  struct raised seen = raised;
  raised = (struct raised){0};
  return seen;
}

static inline void record_comm_error(MPI_Comm *comm, int *code, ...) {
  record_raised((uintptr_t)*comm, *code);
}

static inline void record_errors_of(MPI_Comm comm) {
  MPI_Errhandler handler;
  OK(MPI_Comm_create_errhandler(record_comm_error, &handler));
  OK(MPI_Comm_set_errhandler(comm, handler));
  OK(MPI_Errhandler_free(&handler));
}

/* Communicators made from these two inherit the handler. */
static inline void record_errors(void) {
  record_errors_of(MPI_COMM_WORLD);
  record_errors_of(MPI_COMM_SELF);
}

/* What a call returns after the program's handler has seen this error. */
static inline int after_handler(int error) {
  return vendor_defect(is_recent_mpich(), "a call succeeds once its error handler has returned")
             ? MPI_SUCCESS
             : error;
}

/* Asks the vendor's library itself, so that a wrapper cannot pass by giving up. */
static inline bool vendor_has(const char *function) {
  const char *libraries[] = {"libmpi.so.12", "libmpich.so.12", "libmpi.so.40", "libmpi.so.0"};
  char extension[64];
  bool found = false;
  snprintf(extension, sizeof extension, "MPIX_%s", function + strlen("MPI_"));
  for (int i = 0; i < LENGTH(libraries); i++) {
    void *library = dlopen(libraries[i], RTLD_LAZY | RTLD_NOLOAD);
    if (!library) continue;
    found |= dlsym(library, function) || (strstr(function, "_init") && dlsym(library, extension));
    dlclose(library);
  }
  return found;
}

static inline bool names_vendor(const char *message) {
  const char *vendors[] = {"MVAPICH", "Intel", "Open MPI", "MPICH"};
  for (int i = 0; i < LENGTH(vendors); i++)
    if (vendor_is(vendors[i])) return strstr(message, vendors[i]) != NULL;
  return false;
}

static inline bool check_supported(int code, const char *function, uintptr_t object,
                                   const char *file, int line) {
  struct raised seen = take_raised();
  if (code == MPI_SUCCESS || vendor_has(function))
    return check_class(code, MPI_SUCCESS, function, file, line);

  char message[MPI_MAX_ERROR_STRING] = "";
  int length;
  check_class(code, MPI_ERR_UNSUPPORTED_OPERATION, function, file, line);
  MPI_Error_string(code, message, &length);
  if (!strstr(message, function) || !names_vendor(message))
    CHECK_FAILED(file, line, "'%s' does not name both %s and the vendor", message, function);
  if (object != 0) {
    check_equal(seen.calls, 1, "the number of handler calls", file, line);
    check_equal(seen.code, code, "the handler's code", file, line);
    check_true(seen.object == object, "the handler's object is the call's", file, line);
  }
  return false;
}

/* True if the call succeeds. Else it must have raised MPI_ERR_UNSUPPORTED_OPERATION on OBJECT,
 * which is 0 where the call has no handler to record it. */
#define SUPPORTED(object, function, ...)                                                           \
  check_supported(function(__VA_ARGS__), #function, (uintptr_t)(object), __FILE__, __LINE__)

#endif
