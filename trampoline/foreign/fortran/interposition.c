/* The Fortran library's fronts have the interface's types, so they go before the functions of the
 * interface's C library and not into the trampoline's table. This hidden definition sees to that.
 */
#include "../fronts.h"
#include "trampoline/loader/table.h"

void mpitrampoline_interpose(const char *function, mpt_address front, mpt_address *behind) {
  mpitrampoline_interpose_foreign(function, front, behind);
}
