/* MPI 4 lets a program use info objects before MPI_Init and after MPI_Finalize, where older
 * libraries abort. In between, the vendor does the work and we only note which objects exist. */
#include "info_store.h"

#include <stdio.h>
#include <string.h>

static struct functions below;

/* The info, with the lock held, if its contents are with us. If not, `*handle` becomes the
 * vendor's handle for it. */
static struct stored_info *hold(MPI_Info *handle) {
  static struct stored_info empty;
  lock_infos();
  struct stored_info *info = find_info(*handle);
  if (info && !info->in_vendor) return info;
  if (info) *handle = info->real;
  if (*handle == MPI_INFO_ENV && !mpi_is_running()) return &empty;
  unlock_infos();
  return NULL;
}

struct outcome {
  int abi_class;
  const char *reason;
};

static const struct outcome success = {ABI_SUCCESS, NULL},
                            null_argument = {ABI_ERR_ARG, "a pointer argument is null"},
                            no_memory = {ABI_ERR_NO_MEM, "out of memory"},
                            bad_key = {ABI_ERR_INFO_KEY,
                                       "the key is empty, or too long for this MPI"};

static int release(const char *function, struct outcome outcome) {
  unlock_infos();
  if (!outcome.reason) return MPI_SUCCESS;
  return raise_error(ON_NOTHING(function), outcome.abi_class, outcome.reason);
}

/* The limits are the vendor's, so that the vendor can take the info later. */
static bool is_key(const char *key) { return key && *key && strlen(key) < MPI_MAX_INFO_KEY; }

/* Notes the info that a call of the vendor has just made. */
static int noted(const char *function, int code, MPI_Info *handle) {
  if (code != MPI_SUCCESS || *handle == MPI_INFO_NULL) return code;
  lock_infos();
  if (store_info(*handle)) return release(function, success);
  below.Info_free(handle);
  return release(function, no_memory);
}

static int create(MPI_Info *handle) {
  lock_infos();
  if (vendor_infos_are_open()) {
    unlock_infos();
    return noted("MPI_Info_create", below.Info_create(handle), handle);
  }
  struct stored_info *info = handle ? store_info(MPI_INFO_NULL) : NULL;
  if (info) *handle = info->handle;
  return release("MPI_Info_create", info ? success : handle ? no_memory : null_argument);
}

static int duplicate(MPI_Info handle, MPI_Info *new_handle) {
  const struct stored_info *info = hold(&handle);
  if (!info) return noted("MPI_Info_dup", below.Info_dup(handle, new_handle), new_handle);
  if (!new_handle) return release("MPI_Info_dup", null_argument);
  struct stored_info *copy = store_info(MPI_INFO_NULL);
  for (int i = 0; copy && i < info->count; i++)
    if (!set_pair(copy, info->pairs[i].key, info->pairs[i].value)) {
      forget_info(copy);
      copy = NULL;
    }
  if (copy) *new_handle = copy->handle;
  return release("MPI_Info_dup", copy ? success : no_memory);
}

static int free_info(MPI_Info *handle) {
  lock_infos();
  struct stored_info *info = handle && *handle != MPI_INFO_ENV ? find_info(*handle) : NULL;
  MPI_Info real = info ? info->real : MPI_INFO_NULL;
  bool vendor_can_free = info && (info->in_vendor || mpi_is_running());
  if (info) forget_info(info);
  unlock_infos();
  if (!info) return below.Info_free(handle);
  *handle = MPI_INFO_NULL;
  return real != MPI_INFO_NULL && vendor_can_free ? below.Info_free(&real) : MPI_SUCCESS;
}

/* In the callbacks of MPI_Finalize we have the contents, but other calls take the vendor's object.
 */
static bool is_still_read_by_vendor(const struct stored_info *info) {
  return info->handle == info->real && info->real != MPI_INFO_NULL && mpi_is_running();
}

static struct outcome set_held(struct stored_info *info, const char *key, const char *value) {
  if (!is_key(key)) return bad_key;
  if (!value || strlen(value) >= MPI_MAX_INFO_VAL)
    return (struct outcome){ABI_ERR_INFO_VALUE, "the value is null, or too long for this MPI"};
  return set_pair(info, key, value) ? success : no_memory;
}

static int set(MPI_Info handle, const char *key, const char *value) {
  struct stored_info *info = hold(&handle);
  if (!info) return below.Info_set(handle, key, value);
  const struct outcome outcome = set_held(info, key, value);
  if (!outcome.reason && is_still_read_by_vendor(info)) below.Info_set(info->real, key, value);
  return release("MPI_Info_set", outcome);
}

static int delete_key(MPI_Info handle, const char *key) {
  struct stored_info *info = hold(&handle);
  if (!info) return below.Info_delete(handle, key);
  if (!is_key(key)) return release("MPI_Info_delete", bad_key);
  struct info_pair *pair = find_pair(info, key);
  if (!pair)
    return release("MPI_Info_delete", (struct outcome){ABI_ERR_INFO_NOKEY, "there is no such key"});
  delete_pair(info, pair);
  if (is_still_read_by_vendor(info)) below.Info_delete(info->real, key);
  return release("MPI_Info_delete", success);
}

static int get(MPI_Info handle, const char *key, int length, char *value, int *found) {
  const struct stored_info *info = hold(&handle);
  if (!info) return below.Info_get(handle, key, length, value, found);
  if (!is_key(key)) return release("MPI_Info_get", bad_key);
  if (!value || !found) return release("MPI_Info_get", null_argument);
  if (length < 0)
    return release("MPI_Info_get", (struct outcome){ABI_ERR_ARG, "the length is negative"});
  const struct info_pair *pair = find_pair(info, key);
  if (pair) snprintf(value, (size_t)length + 1, "%s", pair->value);
  *found = pair != NULL;
  return release("MPI_Info_get", success);
}

static int get_valuelen(MPI_Info handle, const char *key, int *length, int *found) {
  const struct stored_info *info = hold(&handle);
  if (!info) return below.Info_get_valuelen(handle, key, length, found);
  if (!is_key(key)) return release("MPI_Info_get_valuelen", bad_key);
  if (!length || !found) return release("MPI_Info_get_valuelen", null_argument);
  const struct info_pair *pair = find_pair(info, key);
  if (pair) *length = (int)strlen(pair->value);
  *found = pair != NULL;
  return release("MPI_Info_get_valuelen", success);
}

static int get_nkeys(MPI_Info handle, int *count) {
  const struct stored_info *info = hold(&handle);
  if (!info) return below.Info_get_nkeys(handle, count);
  if (count) *count = info->count;
  return release("MPI_Info_get_nkeys", count ? success : null_argument);
}

static int get_nthkey(MPI_Info handle, int n, char *key) {
  const struct stored_info *info = hold(&handle);
  if (!info) return below.Info_get_nthkey(handle, n, key);
  if (n < 0 || n >= info->count)
    return release("MPI_Info_get_nthkey", (struct outcome){ABI_ERR_ARG, "no key has that number"});
  if (key) memcpy(key, info->pairs[n].key, strlen(info->pairs[n].key) + 1);
  return release("MPI_Info_get_nthkey", key ? success : null_argument);
}

/* Our integers come after Open MPI's indices and before MPICH's handles. */
static MPI_Fint to_integer(MPI_Info handle) {
  if (is_own_info(handle)) return (MPI_Fint)(OWN_INFO_LIMIT + BITS(handle));
  const struct stored_info *info = hold(&handle);
  if (!info) return below.Info_c2f(handle);
  MPI_Fint integer = info->integer;
  unlock_infos();
  return integer;
}

static MPI_Info from_integer(MPI_Fint integer) {
  MPI_Info own = (MPI_Info)(uintptr_t)((unsigned)integer - OWN_INFO_LIMIT);
  if (is_own_info(own)) return own;
  lock_infos();
  const struct stored_info *info = find_info_by_integer(integer);
  MPI_Info handle = info ? info->handle : MPI_INFO_NULL;
  unlock_infos();
  return info ? handle : below.Info_f2c(integer);
}

static int comm_get_info(MPI_Comm comm, MPI_Info *info) {
  return noted("MPI_Comm_get_info", below.Comm_get_info(comm, info), info);
}

static int file_get_info(MPI_File file, MPI_Info *info) {
  return noted("MPI_File_get_info", below.File_get_info(file, info), info);
}

static int win_get_info(MPI_Win win, MPI_Info *info) {
  return noted("MPI_Win_get_info", below.Win_get_info(win, info), info);
}

static int finalize(void) {
  lock_infos();
  if (vendor_infos_are_open()) {
    store_info(MPI_INFO_ENV);
    close_vendor_infos();
  }
  unlock_infos();
  return below.Finalize();
}

static void copy_to_vendor(struct stored_info *info) {
  if (info->real != MPI_INFO_NULL) below.Info_free(&info->real);
  if (below.Info_create(&info->real) != MPI_SUCCESS) return;
  for (int i = 0; i < info->count; i++)
    below.Info_set(info->real, info->pairs[i].key, info->pairs[i].value);
  info->in_vendor = vendor_infos_are_open();
  while (info->in_vendor && info->count > 0) delete_pair(info, info->pairs);
}

MPI_Info vendor_copy_of_info(MPI_Info handle) {
  lock_infos();
  struct stored_info *info = find_info(handle);
  const bool vendor_takes_infos = mpi_is_running();
  if (info && !info->in_vendor && vendor_takes_infos) copy_to_vendor(info);
  if (info) handle = vendor_takes_infos ? info->real : MPI_INFO_NULL;
  unlock_infos();
  return handle;
}

void own_infos(void) {
  if (traits.has_infos_anytime) return;
  AMEND(Info_create, create);
  AMEND(Info_dup, duplicate);
  AMEND(Info_free, free_info);
  AMEND(Info_set, set);
  AMEND(Info_delete, delete_key);
  AMEND(Info_get, get);
  AMEND(Info_get_valuelen, get_valuelen);
  AMEND(Info_get_nkeys, get_nkeys);
  AMEND(Info_get_nthkey, get_nthkey);
  AMEND(Info_c2f, to_integer);
  AMEND(Info_f2c, from_integer);
  AMEND(Comm_get_info, comm_get_info);
  AMEND(File_get_info, file_get_info);
  AMEND(Win_get_info, win_get_info);
  AMEND(Finalize, finalize);
}
