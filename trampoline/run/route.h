/* What serves the MPI interface of one process, and what cannot be served. The audit module shows
 * it each object as that is loaded, and `mpitrampoline check` the objects that would be. */
#ifndef TRAMPOLINE_ROUTE_H
#define TRAMPOLINE_ROUTE_H

#include "program.h"

/* It begins as zeros, but for the first member. */
struct route {
  /* All that the process will consist of once the current load has ended. Seldom needed. */
  const struct program *(*whole_program)(void);

  const struct interface *interface;
  bool direct;             /* the vendor serves it, and no code of ours is in between */
  char *reason;            /* may be null */
  char *first_user;        /* null while the program has only asked */
  struct dependency *ours; /* our libraries for the interface */
  /* The program was built with our mpicc, and the trampoline looks after its other libraries. */
  bool trampoline_came_first;
};

void route_free(struct route *route);

/* Every string below is the caller's to free. */

/* The path to load in place of that library, or null to leave the request. This commits to nothing:
 * programs try names to see which MPI is there. */
char *serving_path(struct route *route, const struct mpi_library *library);
char *installed_library(const char *name);

/* These two return null, or why the process cannot go on, with the cure. */
char *take_route(struct route *route, const struct interface *interface, const char *user);
char *admit_object(struct route *route, const struct dependency *object, bool is_main_program);

#endif
