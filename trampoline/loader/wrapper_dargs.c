#include "../support/report.h"
#include "dargs.h"
#include "table.h"

#define EACH_FUNCTION(X)                                                                           \
  X(Type_create_darray) X(Type_create_darray_c) X(Type_get_contents) X(Type_get_contents_c)

#define DECLARE_BELOW(Name) static __typeof__(MPI_##Name) *below_##Name;
EACH_FUNCTION(DECLARE_BELOW)

static int darg_for_wrapper(int darg) {
  if (darg == STANDARD_DEFAULT_DARG)
    report_fatal(
        "MPI_Type_create_darray: this wrapper is of an earlier release, and would take the "
        "block size 19 for the default. Build it again with `mpitrampoline wrap`.");
  return darg_to_standard(darg);
}

DEFINE_DARG_CONVERSIONS(static, front_, below_, darg_for_wrapper, darg_from_standard)

void convert_dargs_for_wrapper(void) {
#define INTERPOSE(Name)                                                                            \
  mpitrampoline_interpose("MPI_" #Name, (mpt_address)front_##Name, (mpt_address *)&below_##Name);
  EACH_FUNCTION(INTERPOSE)
}
