/* What the library learns when it is loaded, and when the vendor starts. */
#include "../loader/program_rules.h"
#include "../loader/table.h"
#include "trampoline/runtime/request_layer.h"
#include "translation.h"

#include <pthread.h>

void mpitrampoline_require_constant_handles(void);

#define INTERPOSE(Name, parameters)                                                                \
  mpitrampoline_interpose("MPI_" #Name, (mpt_address)owned_##Name,                                 \
                          (mpt_address *)&below_requests.Name);
static void wake_request_layer(void) { EACH_REQUEST_FUNCTION(INTERPOSE) }

#define CONNECT(Name) .Name = abi.Name,

static void start_library(void) {
  /* If no wrapper is loaded yet, the handles must keep the values that they have now. */
  const uintptr_t constant_world = 257;
  if ((uintptr_t)MPI_COMM_WORLD == constant_world) mpitrampoline_require_constant_handles();
  mpitrampoline_prefer_world_handler();
  pair_predefined_handles();
  mpitrampoline_mirror_table((mpt_address *)tables, LENGTH(tables) * LENGTH(abi.slots));
  mpitrampoline_follow_direct_mode(follow_direct_mode);
  runtime_mpi = (struct runtime_mpi){.prefers_world_handler = mpitrampoline_prefers_world_handler,
                                     .code_to_program = error_from_abi,
                                     .code_from_program = error_to_abi,
                                     .wake_request_layer = wake_request_layer,
                                     EACH_RUNTIME_FUNCTION(CONNECT)};
}

__attribute__((constructor)) static void start_when_possible(void) {
  mpitrampoline_after_loading(start_library);
}

void mpitrampoline_interpose_foreign(const char *function, mpt_address front, mpt_address *behind) {
  for (const struct front *entry = fronts; entry->function; entry++) {
    if (strcmp(entry->function, function) != 0) continue;
    *behind = *entry->address;
    __atomic_store_n(entry->address, front, __ATOMIC_RELEASE);
  }
}

static int started(int code) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  if (code == FOREIGN_SUCCESS) pthread_once(&once, find_hidden_fields);
  return code;
}

static int init(int *argc, char ***argv) { return started(foreign_Init(argc, argv)); }
EXPORT(MPI_Init, init);

static int init_thread(int *argc, char ***argv, int required, int *provided) {
  return started(foreign_Init_thread(argc, argv, required, provided));
}
EXPORT(MPI_Init_thread, init_thread);

static int session_init(foreign_info info, foreign_errhandler handler, foreign_session *session) {
  return started(foreign_Session_init(info, handler, session));
}
EXPORT(MPI_Session_init, session_init);

/* A handler that ran after this call could no longer use MPI. */
static int finalize(void) {
  run_handlers_at_once(true);
  const int code = foreign_Finalize();
  run_handlers_at_once(false);
  return code;
}
EXPORT(MPI_Finalize, finalize);

/* Programs compare it with their header's. */
static int get_version(int *version, int *subversion) {
  const int code = foreign_Get_version(version, subversion);
  if (code != FOREIGN_SUCCESS) return code;
  *version = FOREIGN_VERSION;
  *subversion = FOREIGN_SUBVERSION;
  return code;
}
EXPORT(MPI_Get_version, get_version);

/* The text's last line is the trampoline's, and stays if the vendor's lines must be cut. */
static int get_library_version(char *version, int *length) {
  char text[MPI_MAX_LIBRARY_VERSION_STRING] = "";
  const int code = seen.Get_library_version(version ? text : NULL, length);
  if (code != MPI_SUCCESS) return finish(code);
  const char *ours = strrchr(text, '\n');
  const size_t size = ours ? strlen(ours) + 1 : 0;
  if (ours && size < FOREIGN_MAX_LIBRARY_VERSION_STRING &&
      ours > text + (FOREIGN_MAX_LIBRARY_VERSION_STRING - size))
    memmove(text + (FOREIGN_MAX_LIBRARY_VERSION_STRING - size), ours, size);
  string_from_abi(version, text, FOREIGN_MAX_LIBRARY_VERSION_STRING, length);
  return finish(code);
}
EXPORT(MPI_Get_library_version, get_library_version);

/* Whatever handles the wrapper has, the program does not have the standard ABI. */
static int abi_get_version(int *major, int *minor) {
  const int code = foreign_Abi_get_version(major, minor);
  if (code == FOREIGN_SUCCESS) *major = *minor = -1;
  return code;
}
EXPORT(MPI_Abi_get_version, abi_get_version);
