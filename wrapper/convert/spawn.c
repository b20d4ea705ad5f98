/* Spawning. Only the root knows how many error codes there are, so only there can they be
 * converted. MPI_SUCCESS needs no conversion. */
#include "convert.h"

static int *clear_codes(int codes[], int count) {
  if (!codes) return MPI_ERRCODES_IGNORE;
  for (int i = 0; i < count; i++) codes[i] = MPI_SUCCESS;
  return codes;
}

static int end_spawn(struct call *call, int code, int codes[], int count, MPI_Comm created,
                     abi_handle *intercomm) {
  convert_ints(codes, count, error_from_vendor);
  if (intercomm) *intercomm = comm_from_vendor(created);
  return code_for_program(call_end(call, code, NULL));
}

int CONVERTED(Comm_spawn)(const char *command, char *argv[], int maxprocs, abi_handle info,
                          int root, abi_handle comm, abi_handle *intercomm, int codes[]) {
  const MPI_Comm theirs = comm_to_vendor(comm);
  struct call call;
  call_begin(&call, ON_COMM("MPI_Comm_spawn", theirs), NO_REQUEST);
  root = rank_to_vendor(root);
  const int count = is_root(&call, theirs, root) ? maxprocs : 0;
  MPI_Comm created = MPI_COMM_NULL;
  int code = call.error;
  if (code == MPI_SUCCESS)
    code = AWAKE(Comm_spawn)(command, argv, maxprocs, info_for_vendor(info_to_vendor(info)), root,
                             theirs, intercomm ? &created : NULL, clear_codes(codes, count));
  return end_spawn(&call, code, codes, call.error ? 0 : count, created, intercomm);
}

int CONVERTED(Comm_spawn_multiple)(int count, char *commands[], char **argvs[],
                                   const int maxprocs[], const abi_handle infos[], int root,
                                   abi_handle comm, abi_handle *intercomm, int codes[]) {
  const MPI_Comm theirs = comm_to_vendor(comm);
  struct call call;
  call_begin(&call, ON_COMM("MPI_Comm_spawn_multiple", theirs), NO_REQUEST);
  root = rank_to_vendor(root);
  MPI_Info *their_infos = NULL;
  int processes = 0;
  if (is_root(&call, theirs, root) && infos && maxprocs)
    their_infos = call_allocate(&call, count, sizeof(MPI_Info));
  for (int i = 0; their_infos && i < count; i++) {
    their_infos[i] = info_for_vendor(info_to_vendor(infos[i]));
    processes += maxprocs[i] > 0 ? maxprocs[i] : 0;
  }
  MPI_Comm created = MPI_COMM_NULL;
  int code = call.error;
  if (code == MPI_SUCCESS)
    code = AWAKE(Comm_spawn_multiple)(count, commands, argvs, maxprocs, their_infos, root, theirs,
                                      intercomm ? &created : NULL, clear_codes(codes, processes));
  return end_spawn(&call, code, codes, processes, created, intercomm);
}
