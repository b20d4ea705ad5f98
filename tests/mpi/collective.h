/* Runs one test of a collective in its blocking, nonblocking or persistent form. */
#ifndef TESTS_MPI_COLLECTIVE_H
#define TESTS_MPI_COLLECTIVE_H

#include "observing.h"

static enum form { BLOCKING, NONBLOCKING, PERSISTENT, FORMS } form;
static MPI_Request pending;

/* For arguments that the standard says are ignored: reading through it crashes. */
#define JUNK ((void *)0x7000)

static inline bool await_pending(void) { return OK(MPI_Wait(&pending, MPI_STATUS_IGNORE)); }

static inline bool run_pending(void) {
  return OK(MPI_Start(&pending)) && await_pending() && OK(MPI_Request_free(&pending));
}

/* True if the operation took place. */
#define COLLECTIVE(comm, Name, Iname, ...)                                                         \
  (form == BLOCKING ? OK(MPI_##Name(__VA_ARGS__, comm))                                            \
   : form == NONBLOCKING                                                                           \
       ? OK(MPI_##Iname(__VA_ARGS__, comm, &pending)) && await_pending()                           \
       : OK(MPI_##Name##_init(__VA_ARGS__, comm, MPI_INFO_NULL, &pending)) && run_pending())

#endif
