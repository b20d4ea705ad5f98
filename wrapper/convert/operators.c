/* The program's reductions. Where its handles are the vendor's, the vendor calls them itself. */
#include "convert.h"

#include "trampoline/runtime/reduction_entrances.h"

DEFINE_REDUCTION_ENTRANCES(abi_handle, datatype_from_vendor, ALWAYS_QUICK)

mpt_address CONVERTED(quick_User_function)(mpt_address function) {
  return SAME_HANDLES(MPI_Datatype) ? function : entrance_to(function);
}
