/* A library with names like MPI's that the vendor looks for, as Cray's GPU transport is. */
#include "dummies.h"

int mpix_gtl_init(void) { return TRANSPORT; }
