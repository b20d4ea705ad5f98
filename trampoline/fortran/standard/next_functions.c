#include "next_functions.h"

#include "trampoline/loader/program_rules.h"
#include "trampoline/loader/table.h"

#include <dlfcn.h>
#include <string.h>

/* Before the other constructors of this library. */
__attribute__((constructor(101))) static void find_next_functions(void) {
  void *library = dlopen("libmpi_abi.so.1", RTLD_LAZY | RTLD_NOLOAD);
  for (const struct c_front *front = c_fronts; front->function; front++)
    *front->address = (mpt_address)(uintptr_t)dlsym(library, front->function);
}

void mpitrampoline_interpose(const char *function, mpt_address front, mpt_address *behind) {
  for (const struct c_front *entry = c_fronts; entry->function; entry++) {
    if (strcmp(entry->function + 1, function) != 0) continue;
    *behind = *entry->address;
    __atomic_store_n(entry->address, front, __ATOMIC_RELEASE);
  }
}

int mpitrampoline_prefers_world_handler(void) { return 0; }
