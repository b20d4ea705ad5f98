/* What the error handlers have seen, and what the vendor has itself. */
#ifndef TESTS_MPI_OBSERVING_H
#define TESTS_MPI_OBSERVING_H

#include "check.h"
#include <stdint.h>

/* Whether an error without an object tries MPI_COMM_WORLD's handler first. */
#if defined MPICH_VERSION || defined OPEN_MPI
enum { WORLD_FIRST = true };
#else
enum { WORLD_FIRST = false };
#endif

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
  if (!errors_return()) return;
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
  return vendor_defect(is_mpich_5_or_mvapich(),
                       "a call succeeds once its error handler has returned")
             ? MPI_SUCCESS
             : error;
}

/* Asks the vendor's library itself, so that a wrapper cannot pass by giving up. */
static inline bool vendor_has(const char *function) {
  /* The standard ABI's soname is ours too. */
  const char *libraries[] = {is_standard_library() ? getenv("MPITRAMPOLINE_LIB") : "libmpi.so.12",
                             "libmpich.so.12", "libmpi.so.40", "libmpi.so.0"};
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

#endif
