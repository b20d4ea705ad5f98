/* When the wrapper is loaded: in a constructor, in mpitrampoline_init, or at the first MPI call. */
#include "binding.h"
#include "choice/choice.h"
#include "handles.h"
#include "isolation/isolation.h"
#include "loader/generated_table.h"
#include "loader/table.h"
#include "open_wrapper.h"
#include "report.h"

#include <mpi.h>
#include <pthread.h>
#include <stdlib.h>

static pthread_mutex_t start_lock = PTHREAD_MUTEX_INITIALIZER;
static const struct mpt_binding *_Atomic binding;
/* A constructor that the loading runs may call MPI, and must not wait for its own thread. */
static _Thread_local bool loading;

static const struct mpt_binding *load(const char *path, bool globals_were_read) {
  const char *rival = mpi_before_trampoline();
  if (rival)
    report_fatal("%s comes before the trampoline, so the program would call it directly. Do not "
                 "link it, preload it or open it with RTLD_GLOBAL: the wrapper loads the MPI.",
                 rival);

  char *why = NULL;
  if (!preload_libraries(open_helper_library, &why)) report_fatal("%s", why);
  const struct mpt_wrapper *wrapper = open_wrapper(path, open_wrapper_library, &why);
  if (!wrapper) report_fatal("%s", why);
  why = launcher_mismatch(path, wrapper->family);
  if (why) report_fatal("%s", why);

  enum mpt_handles handles = decide_handles(globals_were_read);
  const struct mpt_binding *answer = bind_wrapper(wrapper, handles, table_rebind, &why);
  if (!answer) report_fatal("%s", why);
  report_verbose("vendor: %s (%s)", answer->vendor_version, wrapper->vendor_library);
  install_binding(answer, handles);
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
    if (setting("MPITRAMPOLINE_LIB")) setenv("MPITRAMPOLINE_LIB", path, 1);
  } else if (occasion == CONSTRUCTOR && !setting("MPITRAMPOLINE_LIB")) {
    report_verbose("no wrapper, so an MPI call will fail: %s", why);
  } else {
    report_fatal("%s", why);
  }
  free(path);
  free(why);
}

static void start(enum occasion occasion) {
  if (binding || loading) return;
  pthread_mutex_lock(&start_lock);
  loading = true;
  if (!binding) choose_and_load(occasion);
  loading = false;
  pthread_mutex_unlock(&start_lock);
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
  return table_wrapper_function(slot);
}

int trampoline_unbound_error(size_t slot, enum mpt_object kind, uintptr_t object) {
  if (binding) return binding->raise_unsupported(trampoline_slot_names[slot], kind, object);
  return kind == MPT_ON_TOOL ? MPI_T_ERR_CANNOT_INIT : MPI_ERR_OTHER;
}
