/* Open MPI's MPI_Comm_create_group copies the parent's attributes, which a communicator of a
 * session must not get. */
#ifndef WRAPPER_WITHHELD_ATTRIBUTES_H
#define WRAPPER_WITHHELD_ATTRIBUTES_H

#include "../vendor/own_errors.h"

#pragma GCC visibility push(hidden)

/* While it is set, no copy callback of the program runs in this thread. */
extern _Thread_local bool withholds_attributes;

void watch_copy_callbacks(void);

#pragma GCC visibility pop

#endif
