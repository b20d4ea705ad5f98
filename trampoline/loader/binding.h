/* Copies a wrapper's answer into the table and the handle globals. */
#ifndef TRAMPOLINE_BINDING_H
#define TRAMPOLINE_BINDING_H

#include <mpitrampoline-wrapper.h>

void install_binding(const struct mpt_binding *binding, enum mpt_handles handles);

#endif
