/* What serves the program's MPI interface in this process, and what cannot be served. */
#ifndef TRAMPOLINE_RUN_ROUTE_H
#define TRAMPOLINE_RUN_ROUTE_H

#include "interfaces.h"
#include "trampoline/platform/dependencies.h"

/* The path to load in place of the library that a name or path asks for, or null to leave it. The
 * caller frees it. This commits to nothing: programs try names to see which MPI is there. */
char *stand_in_for(const char *request);

/* Each stops the process with a message if the newly loaded object cannot be served. */
void admit_program_object(const struct dependency *object, bool is_main_program);
void admit_serving_library(const struct dependency *library);

#endif
