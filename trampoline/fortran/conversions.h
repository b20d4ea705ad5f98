/* All that the generated procedures call. */
#ifndef FORTRAN_CONVERSIONS_H
#define FORTRAN_CONVERSIONS_H

#include "arrays.h"
#include "attributes.h"
#include "callbacks.h"
#include "characters.h"
#include "closures.h"
#include "handles.h"
#include "late_handles.h"
#include "linker_names.h"
#include "sections/sections.h"
#include "special_values.h"

#include <stdlib.h>

#endif
