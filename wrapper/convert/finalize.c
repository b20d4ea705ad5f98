#include "convert.h"

/* A handler that ran after this call could no longer use MPI. */
int CONVERTED(Finalize)(void) {
  run_handlers_at_once(true);
  const int code = AWAKE(Finalize)();
  run_handlers_at_once(false);
  return code_for_program(code);
}
