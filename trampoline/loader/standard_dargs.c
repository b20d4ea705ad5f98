/* For programs of the standard ABI, and for those that an earlier release has compiled. */
#include "dargs.h"

DEFINE_DARG_CONVERSIONS(extern, standard_MPI_, MPI_, darg_from_standard, darg_to_standard)
DEFINE_DARG_CONVERSIONS(extern, standard_PMPI_, PMPI_, darg_from_standard, darg_to_standard)
