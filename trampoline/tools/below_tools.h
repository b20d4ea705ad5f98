/* What our two tools share. Their PMPI_ calls lead to the user's tools, which must not see the
 * calls that we make for ourselves. */
#ifndef TOOLS_BELOW_TOOLS_H
#define TOOLS_BELOW_TOOLS_H

#include "trampoline/runtime/runtime.h"

#pragma GCC visibility push(hidden)

#define EXPORTED __attribute__((visibility("default")))

mpt_address function_below_tools(const char *name, mpt_address _Atomic *known);

#define BELOW_TOOLS(Name)                                                                          \
  __extension__({                                                                                  \
    static mpt_address _Atomic known;                                                              \
    (__typeof__(&PMPI_##Name))function_below_tools("PMPI_" #Name, &known);                         \
  })

#pragma GCC visibility pop

#endif
