#include "status.h"

#include <limits.h>

const uint64_t envelope_signs = ENVELOPE(INT_MIN, INT_MIN);
