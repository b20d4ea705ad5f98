/* Starting and ending MPI. */
#include "convert.h"

static int initialized(int code) {
  if (!has_failed(code)) CONVERTED(begin_direct_mode)();
  return code_for_program(code);
}

int CONVERTED(Init)(int *argc, char ***argv) { return initialized(AWAKE(Init)(argc, argv)); }

int CONVERTED(Init_thread)(int *argc, char ***argv, int required, int *provided) {
  int level = 0;
  const int code =
      AWAKE(Init_thread)(argc, argv, thread_level_to_vendor(required), provided ? &level : NULL);
  if (provided && !has_failed(code)) *provided = thread_level_from_vendor(level);
  return initialized(code);
}

int CONVERTED(Finalize)(void) {
  CONVERTED(end_direct_mode)();
  /* A handler that ran after this call could no longer use MPI. */
  run_handlers_at_once(true);
  const int code = AWAKE(Finalize)();
  run_handlers_at_once(false);
  return code_for_program(code);
}
