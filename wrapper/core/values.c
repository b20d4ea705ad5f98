#include "values.h"

int default_darg = ABI_DISTRIBUTE_DFLT_DARG;
