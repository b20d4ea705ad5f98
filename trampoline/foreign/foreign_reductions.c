#include "translation.h"

#include "trampoline/runtime/reduction_entrances.h"

DEFINE_REDUCTION_ENTRANCES(foreign_datatype, datatype_from_abi)

mpt_address quick_User_function(mpt_address function) { return entrance_to(function); }
