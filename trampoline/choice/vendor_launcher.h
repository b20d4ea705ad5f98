/* The launcher of an MPI that is named by its library, found without running anything. */
#ifndef TRAMPOLINE_VENDOR_LAUNCHER_H
#define TRAMPOLINE_VENDOR_LAUNCHER_H

#include "settings.h"

/* Fills in the launcher and started_by, if the path is an MPI library and one is installed with it.
 */
void find_vendor_launcher(const char *path, struct settings *settings);

#endif
