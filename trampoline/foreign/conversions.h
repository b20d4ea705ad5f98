/* All that the generated functions call. */
#ifndef FOREIGN_CONVERSIONS_H
#define FOREIGN_CONVERSIONS_H

#include "arrays.h"
#include "handles.h"
#include "statuses.h"
#include "wrapper/common/closures.h"

/* operators.c: a way into a reduction that is quicker than a closure, or null. */
mpt_address quick_User_function(mpt_address function);

#endif
