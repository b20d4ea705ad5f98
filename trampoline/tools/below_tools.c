#include "below_tools.h"

#include "trampoline/choice/mpi_files.h"

#include <dlfcn.h>

static void *trampoline;

__attribute__((constructor)) static void find_trampoline(void) {
  trampoline = dlopen(TRAMPOLINE_SONAME, RTLD_LAZY | RTLD_NOLOAD);
}

mpt_address function_below_tools(const char *name, mpt_address _Atomic *known) {
  if (!*known) *known = (mpt_address)(uintptr_t)dlsym(trampoline, name);
  return *known;
}
