#include "handlers.h"

#include <string.h>

typedef void error_handler(abi_handle *object, int *code, ...);

struct waiting_handler {
  error_handler *function;
  abi_handle object;
  int vendor_code;
};

/* A call raises one error, or a few if it is made of several. */
enum { MOST_WAITING = 8 };

static _Thread_local struct {
  struct waiting_handler waiting[MOST_WAITING];
  int count, concluded_code;
  bool at_once;
} thread;

int calm_code;
bool handlers_hide_failure, program_has_handlers;

void expect_handlers(void) { __atomic_store_n(&program_has_handlers, true, __ATOMIC_RELAXED); }

/* Returns the vendor's code for what the handler has left in its argument. */
static int run(struct waiting_handler handler) {
  int code = error_from_vendor(handler.vendor_code);
  handler.function(&handler.object, &code);
  return error_to_vendor(code);
}

void postpone_handler(mpt_address handler, abi_handle object, int *vendor_code) {
  const struct waiting_handler waiting = {(error_handler *)handler, object, *vendor_code};
  if (thread.at_once || thread.count == MOST_WAITING) {
    *vendor_code = run(waiting);
    return;
  }
  thread.waiting[thread.count++] = waiting;
  __atomic_sub_fetch(&calm_code, 1, __ATOMIC_RELAXED);
}

void run_handlers_at_once(bool at_once) { thread.at_once = at_once; }

int failure_code(int code) {
  const bool hidden = code == MPI_SUCCESS && handlers_hide_failure && thread.count > 0;
  return hidden ? thread.waiting[0].vendor_code : code;
}

int conclude_call(int code) {
  /* A handler may not return, and may call MPI, so none is waiting while one runs. */
  struct waiting_handler due[MOST_WAITING];
  const int count = thread.count;
  if (count == 0) return error_from_vendor(code);
  memcpy(due, thread.waiting, sizeof due);
  thread.count = 0;
  __atomic_add_fetch(&calm_code, count, __ATOMIC_RELAXED);
  for (int i = 0; i < count; i++) {
    const int changed = run(due[i]);
    if (code == due[i].vendor_code) code = changed;
  }
  return error_from_vendor(code);
}

bool begin_conclusion(int code) {
  thread.concluded_code = code;
  return failure_code(code) > 0;
}

int end_conclusion(void) { return conclude_call(thread.concluded_code); }
