/* When the wrapper is loaded: in a constructor, in mpitrampoline_init, or at the first MPI call. */
#include "../choice/choice.h"
#include "../choice/trap.h"
#include "../platform/dynamic_linker.h"
#include "../support/report.h"
#include "../support/variables.h"
#include "attribute_callbacks.h"
#include "binding.h"
#include "dargs.h"
#include "generated_table.h"
#include "handle_kind.h"
#include "isolation.h"
#include "native_libraries.h"
#include "open_wrapper.h"
#include "program_rules.h"
#include "table.h"
#include "tool_stack.h"
#include "vendor_scope.h"

#include <mpi.h>
#include <stdlib.h>

static const struct mpt_binding *_Atomic binding;
/* A constructor that the loading runs may call MPI, and must not wait for its own thread. */
static _Thread_local bool loading;

static struct waiter {
  struct waiter *next;
  void (*function)(void);
} * waiters;

void mpitrampoline_after_loading(void (*function)(void)) {
  if (!loading) {
    function();
    return;
  }
  struct waiter *added = malloc(sizeof *added);
  if (!added) report_fatal("out of memory while loading the wrapper");
  *added = (struct waiter){waiters, function};
  waiters = added;
}

static void call_waiters(void) {
  while (waiters) {
    struct waiter *first = waiters;
    waiters = first->next;
    first->function();
    free(first);
  }
}

static int program_names(const char *text) {
  const elf_object program = elf_object_of(global_scope());
  return elf_names_contain(&program, text);
}

static const struct mpt_binding *load(const char *path, bool globals_were_read) {
  const char *rival = mpi_before_trampoline();
  if (rival)
    report_fatal("%s comes before the trampoline, so the program would call it directly. Do not "
                 "link it, preload it or open it with RTLD_GLOBAL: the wrapper loads the MPI. If "
                 "it must be preloaded, use LD_PRELOAD=libtrampoline.so.0:%s",
                 rival, rival);

  disarm_trap();
  /* The wrapper reads this one itself, and does not know the copy for other hosts. */
  const char *hidden_comm = variable_value("MPITRAMPOLINE_HIDDEN_COMM");
  if (hidden_comm) setenv("MPITRAMPOLINE_HIDDEN_COMM", hidden_comm, 0);

  struct elf_objects programs_objects = elf_loaded_objects();
  char *why = NULL;
  if (!preload_libraries(open_helper_library, &why)) report_fatal("%s", why);
  const struct mpt_wrapper *wrapper = open_wrapper(path, open_wrapper_library, vendor_symbol, &why);
  if (!wrapper) report_fatal("%s", why);
  why = launcher_mismatch(path, wrapper->family);
  if (why) report_fatal("%s", why);

  enum mpt_handles handles = decide_handles(globals_were_read);
  const struct mpt_host host = {.handles = handles,
                                .rebind = table_rebind,
                                .program_names = program_names,
                                .default_darg = MPI_DISTRIBUTE_DFLT_DARG,
                                .callback_constant = callback_constant,
                                .prefers_world_handler = mpitrampoline_prefers_world_handler,
                                .set_direct_mode = table_set_direct_mode};
  const struct mpt_binding *answer = bind_wrapper(wrapper, host, &why);
  if (!answer) report_fatal("%s", why);
  report_verbose("vendor: %s (%s)", answer->vendor_version, wrapper->vendor_library);
  install_binding(answer, handles);
  if (wrapper->abi_minor < 2) convert_dargs_for_wrapper();
  call_waiters();
  load_tools();
  admit_native_libraries(&programs_objects, (struct running_mpi){wrapper, answer, handles});
  free(programs_objects.items);
  return answer;
}

enum occasion { CONSTRUCTOR, INIT_FUNCTION, MPI_CALL };

static void choose_and_load(enum occasion occasion) {
  char *why = NULL;
  char *path = choose_wrapper(&why);
  if (path) {
    report_verbose("wrapper: %s (%s)", path, why);
    binding = load(path, occasion == MPI_CALL);
    /* A process that no launcher started passes its own environment to the children that it
     * spawns, perhaps in another directory. */
    if (variable_value("MPITRAMPOLINE_LIB")) setenv("MPITRAMPOLINE_LIB", path, 1);
  } else if (occasion == CONSTRUCTOR && !variable_value("MPITRAMPOLINE_LIB")) {
    report_verbose("no wrapper, so an MPI call will fail: %s", why);
  } else {
    report_fatal("%s", why);
  }
  free(path);
  free(why);
}

static void start_unless_done(void *occasion) {
  loading = true;
  if (!binding) choose_and_load(*(enum occasion *)occasion);
  loading = false;
}

/* A lock of our own would deadlock: its holder needs the dynamic linker's, which another thread may
 * hold while a constructor there makes its first MPI call. */
static void start(enum occasion occasion) {
  if (!binding && !loading) with_dynamic_linker_locked(start_unless_done, &occasion);
}

__attribute__((constructor)) static void start_with_the_program(void) {
  if (variable_is_on("MPITRAMPOLINE_DELAY_INIT"))
    report_verbose("loading is put off by MPITRAMPOLINE_DELAY_INIT");
  else
    start(CONSTRUCTOR);
}

void mpitrampoline_init(void) { start(INIT_FUNCTION); }

mpt_address trampoline_bind_slot(size_t slot) {
  start(MPI_CALL);
  return table_tool(slot) ? table_tool(slot) : table_wrapper_function(slot);
}

int trampoline_unbound_error(size_t slot, enum mpt_object kind, uintptr_t object) {
  if (binding) return binding->raise_unsupported(trampoline_slot_names[slot], kind, object);
  return kind == MPT_ON_TOOL ? MPI_T_ERR_CANNOT_INIT : MPI_ERR_OTHER;
}
