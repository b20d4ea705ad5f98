#include "conclusion.h"

bool handlers_hide_failure, program_has_handlers;

void expect_handlers(void) { __atomic_store_n(&program_has_handlers, true, __ATOMIC_RELAXED); }

int failure_code(int code) {
  return code == MPI_SUCCESS && handlers_hide_failure ? waiting_code() : code;
}
