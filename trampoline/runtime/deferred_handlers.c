#include "deferred_handlers.h"

#include <string.h>

typedef void error_handler(uintptr_t *object, int *code, ...);

struct waiting_handler {
  error_handler *function;
  uintptr_t object; /* a handle of 32 bits is its first half */
  int code;
};

/* A call raises one error, or a few if it is made of several. */
enum { MOST_WAITING = 8 };

static _Thread_local struct {
  struct waiting_handler waiting[MOST_WAITING];
  int count;
  bool at_once;
} thread;

int calm_code;

/* Returns the program's code, as the handler has left it. */
static int run(struct waiting_handler handler) {
  int code = runtime_mpi.code_to_program(handler.code);
  /* Open MPI adds a text and a null pointer, which some handlers read. */
  handler.function(&handler.object, &code, "", NULL);
  return code;
}

static void set_count(int count) {
  __atomic_add_fetch(&calm_code, thread.count - count, __ATOMIC_RELAXED);
  thread.count = count;
}

void postpone_handler(mpt_address handler, uintptr_t object, int *code) {
  const struct waiting_handler waiting = {(error_handler *)handler, object, *code};
  if (thread.at_once || thread.count == MOST_WAITING) {
    const int left = run(waiting);
    if (left != runtime_mpi.code_to_program(*code)) *code = runtime_mpi.code_from_program(left);
    return;
  }
  thread.waiting[thread.count] = waiting;
  set_count(thread.count + 1);
}

void run_handlers_at_once(bool at_once) { thread.at_once = at_once; }

int waiting_code(void) { return thread.count > 0 ? thread.waiting[0].code : MPI_SUCCESS; }

bool withdraw_waiting_handler(uintptr_t object) {
  if (thread.count == 0 || thread.waiting[0].object != object) return false;
  set_count(thread.count - 1);
  memmove(thread.waiting, thread.waiting + 1, (size_t)thread.count * sizeof *thread.waiting);
  return true;
}

int conclude_call(int code) {
  int result = runtime_mpi.code_to_program(code);
  const int count = thread.count;
  if (count == 0) return result;
  /* A handler may not return, and may call MPI, so none is waiting while one runs. */
  struct waiting_handler due[MOST_WAITING];
  memcpy(due, thread.waiting, sizeof due);
  set_count(0);
  for (int i = 0; i < count; i++) {
    const int left = run(due[i]);
    if (code == due[i].code) result = left;
  }
  return result;
}
