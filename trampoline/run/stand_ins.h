/* Which file the audit module has the dynamic linker load in place of the one that is asked for. */
#ifndef TRAMPOLINE_STAND_INS_H
#define TRAMPOLINE_STAND_INS_H

#include "loaded.h"
#include "route.h"

/* For a request of the program's. A path for the caller to free, or null to leave it. *side is
 * changed if the library is not to count as the program's own. */
char *stand_in_for(struct route *route, const char *request, const struct object *requester,
                   enum side *side);
/* Whether a search for the vendor must pass this file by, which only the program's run path has. */
bool is_programs_copy(const char *candidate, const struct object *requester);

#endif
