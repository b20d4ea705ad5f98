#include "translation.h"

#include "trampoline/runtime/reduction_entrances.h"

ALWAYS_INLINE bool is_found_at_once(MPI_Datatype datatype) {
  return is_key(&all_predefined.datatype.from_abi, first_slot(BITS(datatype)), BITS(datatype),
                false);
}

DEFINE_REDUCTION_ENTRANCES(foreign_datatype, datatype_from_abi, is_found_at_once)

mpt_address quick_User_function(mpt_address function) { return entrance_to(function); }
