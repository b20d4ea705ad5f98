/* A spawned child gets its launcher's environment, which may not name its parent's wrapper. Open
 * MPI takes more variables from an info key, one a line. */
#include "quirks.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define VARIABLE "MPITRAMPOLINE_LIB"

static struct functions below;
static const char *key;

static bool names_wrapper(struct call *call, MPI_Info info, const char *name, char given[]) {
  int found = 0;
  *given = '\0';
  ATTEMPT(call, mpi.Info_get(info, name, MPI_MAX_INFO_VAL, given, &found));
  return strstr(given, VARIABLE "=");
}

/* A new info. It is only a copy if the program has chosen a wrapper there, or ours does not fit. */
static MPI_Info with_wrapper(struct call *call, MPI_Info info) {
  MPI_Info copy = MPI_INFO_NULL;
  ATTEMPT(call, info == MPI_INFO_NULL ? mpi.Info_create(&copy) : mpi.Info_dup(info, &copy));
  char given[MPI_MAX_INFO_VAL + 1], extended[MPI_MAX_INFO_VAL];
  const char *wrapper = secure_getenv(VARIABLE);
  if (!wrapper || strchr(wrapper, '\n') || names_wrapper(call, copy, "env", given) ||
      names_wrapper(call, copy, key, given))
    return copy;
  if (snprintf(extended, sizeof extended, VARIABLE "=%s\n%s", wrapper, given) < MPI_MAX_INFO_VAL)
    ATTEMPT(call, mpi.Info_set(copy, key, extended));
  return copy;
}

static void discard(MPI_Info info) {
  if (info != MPI_INFO_NULL) mpi.Info_free(&info);
}

static int spawn(const char *command, char *argv[], int maxprocs, MPI_Info info, int root,
                 MPI_Comm comm, MPI_Comm *intercomm, int codes[]) {
  struct call call;
  call_begin(&call, ON_COMM("MPI_Comm_spawn", comm), NO_REQUEST);
  const MPI_Info ours = is_root(&call, comm, root) ? with_wrapper(&call, info) : MPI_INFO_NULL;
  ATTEMPT(&call, below.Comm_spawn(command, argv, maxprocs, ours, root, comm, intercomm, codes));
  discard(ours);
  return call.error;
}

static int spawn_multiple(int count, char *commands[], char **argvs[], const int maxprocs[],
                          const MPI_Info infos[], int root, MPI_Comm comm, MPI_Comm *intercomm,
                          int codes[]) {
  struct call call;
  call_begin(&call, ON_COMM("MPI_Comm_spawn_multiple", comm), NO_REQUEST);
  MPI_Info *ours = NULL;
  if (infos && is_root(&call, comm, root)) ours = call_allocate(&call, count, sizeof(MPI_Info));
  for (int i = 0; ours && i < count; i++) ours[i] = with_wrapper(&call, infos[i]);
  ATTEMPT(&call, below.Comm_spawn_multiple(count, commands, argvs, maxprocs, ours, root, comm,
                                           intercomm, codes));
  for (int i = 0; ours && i < count; i++) discard(ours[i]);
  return call_end(&call, call.error, NULL);
}

void pass_wrapper_to_children(const char *info_key) {
  key = info_key;
  AMEND(Comm_spawn, spawn);
  AMEND(Comm_spawn_multiple, spawn_multiple);
}
