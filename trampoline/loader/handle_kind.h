/* Which kind of handle the process uses. It is decided once. */
#ifndef TRAMPOLINE_HANDLE_KIND_H
#define TRAMPOLINE_HANDLE_KIND_H

#include <mpitrampoline-wrapper.h>
#include <stdbool.h>

/* `globals_were_read` says that the program may hold the globals' initial, constant values. */
enum mpt_handles decide_handles(bool globals_were_read);

/* Called by the constructor of every object that needs constant handles. Ends the process if the
 * vendor's own handles are in use. */
void mpitrampoline_require_constant_handles(void);

#endif
