/* The functions of MPI 4 that read, make or take an info. */
#include "provided.h"

#include <stdio.h>
#include <string.h>

static int get_string(MPI_Info info, const char *key, int *capacity, char *value, int *found) {
  struct site site = ON_NOTHING("MPI_Info_get_string");
  if (!capacity || (*capacity > 0 && !value)) return raise_null_argument(site);
  if (*capacity < 0) return raise_error(site, ABI_ERR_ARG, "the buffer's length is negative");
  int length;
  int code = mpi.Info_get_valuelen(info, key, &length, found);
  if (code != MPI_SUCCESS || !*found) return code;
  if (*capacity > 0) {
    /* The vendors disagree on how MPI_Info_get cuts a value short. */
    char whole[MPI_MAX_INFO_VAL + 1] = "";
    code = mpi.Info_get(info, key, MPI_MAX_INFO_VAL, whole, found);
    snprintf(value, (size_t)*capacity, "%s", whole);
  }
  *capacity = length + 1;
  return code;
}

/* Leaves out a value that some vendor would refuse. */
static int set_words(MPI_Info info, const char *key, int count, char *const words[]) {
  char value[MPI_MAX_INFO_VAL];
  size_t used = 0;
  for (int i = 0; i < count && words[i] && used < sizeof value; i++)
    used += (size_t)snprintf(value + used, sizeof value - used, i ? " %s" : "%s", words[i]);
  return used > 0 && used < sizeof value ? mpi.Info_set(info, key, value) : MPI_SUCCESS;
}

/* Not a copy of MPI_INFO_ENV: the answer must be the same before MPI_Init. */
static int create_env(int argc, char *argv[], MPI_Info *info) {
  int code = mpi.Info_create(info);
  if (code != MPI_SUCCESS || argc < 1 || !argv) return code;
  code = set_words(*info, "command", 1, argv);
  if (code == MPI_SUCCESS) code = set_words(*info, "argv", argc - 1, argv + 1);
  if (code != MPI_SUCCESS) mpi.Info_free(info);
  return code;
}

/* The communicator cannot be touched until the request completes, so the hints wait until then. */
struct waiting_hints {
  MPI_Info info;
  MPI_Comm comm, *written_later;
};

static void apply_hints(void *bytes, const MPI_Status *status) {
  (void)status;
  const struct waiting_hints *hints = bytes;
  const MPI_Comm comm = hints->written_later ? *hints->written_later : hints->comm;
  if (comm != MPI_COMM_NULL) mpi.Comm_set_info(comm, info_for_vendor(hints->info));
}

static void free_hints(void *bytes) {
  struct waiting_hints *hints = bytes;
  if (hints->info != MPI_INFO_NULL) mpi.Info_free(&hints->info);
}

static int idup_with_info(MPI_Comm comm, MPI_Info info, MPI_Comm *newcomm, MPI_Request *request) {
  static const struct block_hooks hooks = {
      .deliver = apply_hints, .discard = free_hints, .has_own_handle = true};
  if (info == MPI_INFO_NULL || !newcomm) return mpi.Comm_idup(comm, newcomm, request);
  struct call call;
  call_begin(&call, ON_COMM("MPI_Comm_idup_with_info", comm), NEW_REQUEST);
  struct waiting_hints *hints = call_add_block(&call, sizeof *hints, &hooks);
  if (!hints) return call_end(&call, call.error, NULL);
  hints->info = MPI_INFO_NULL;
  *newcomm = MPI_COMM_NULL;
  ATTEMPT(&call, mpi.Info_dup(info, &hints->info));
  ATTEMPT(&call, mpi.Comm_idup(comm, newcomm, request));
  /* A handle that is there already may be copied, and its variable may be gone by the end. */
  hints->comm = *newcomm;
  hints->written_later = *newcomm == MPI_COMM_NULL ? newcomm : NULL;
  return call_end(&call, call.error, request);
}

/* The keys are the resource types that MPI_COMM_TYPE_RESOURCE_GUIDED can split by, and such a
 * vendor has none. */
static int get_hw_resource_info(MPI_Info *info) { return mpi.Info_create(info); }

void provide_info_functions(void) {
  PROVIDE(Info_get_string, get_string);
  PROVIDE(Info_create_env, create_env);
  PROVIDE(Comm_idup_with_info, idup_with_info);
  PROVIDE(Get_hw_resource_info, get_hw_resource_info);
}
