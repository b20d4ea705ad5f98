#include "info_store.h"

#include <pthread.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

static pthread_mutex_t lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static void *infos; /* a tree of struct stored_info */
static bool closed;

void lock_infos(void) { pthread_mutex_lock(&lock); }

void unlock_infos(void) { pthread_mutex_unlock(&lock); }

bool vendor_infos_are_open(void) { return !closed && mpi_is_running(); }

static int compare_handles(const void *left, const void *right) {
  uintptr_t a = BITS(((const struct stored_info *)left)->handle);
  uintptr_t b = BITS(((const struct stored_info *)right)->handle);
  return (a > b) - (a < b);
}

struct stored_info *find_info(MPI_Info handle) {
  struct stored_info **node =
      tfind(&(struct stored_info){.handle = handle}, &infos, compare_handles);
  return node ? *node : NULL;
}

static struct {
  MPI_Fint integer;
  struct stored_info *info;
} sought;

static void match_integer(const void *node, VISIT visit, int depth) {
  (void)visit, (void)depth;
  struct stored_info *info = *(struct stored_info *const *)node;
  if (!info->in_vendor && !is_own_info(info->handle) && info->integer == sought.integer)
    sought.info = info;
}

struct stored_info *find_info_by_integer(MPI_Fint integer) {
  sought.integer = integer;
  sought.info = NULL;
  if (closed) twalk(infos, match_integer);
  return sought.info;
}

struct info_pair *find_pair(const struct stored_info *info, const char *key) {
  for (int i = 0; i < info->count; i++)
    if (strcmp(info->pairs[i].key, key) == 0) return &info->pairs[i];
  return NULL;
}

static struct info_pair *add_key(struct stored_info *info, const char *key) {
  struct info_pair *pairs = realloc(info->pairs, (size_t)(info->count + 1) * sizeof *pairs);
  if (!pairs) return NULL;
  info->pairs = pairs;
  pairs[info->count] = (struct info_pair){strdup(key), NULL};
  return pairs[info->count].key ? &pairs[info->count++] : NULL;
}

bool set_pair(struct stored_info *info, const char *key, const char *value) {
  char *copy = strdup(value);
  struct info_pair *pair = find_pair(info, key);
  if (copy && !pair) pair = add_key(info, key);
  if (!copy || !pair) {
    free(copy);
    return false;
  }
  free(pair->value);
  pair->value = copy;
  return true;
}

void delete_pair(struct stored_info *info, struct info_pair *pair) {
  free(pair->key);
  free(pair->value);
  info->count--;
  memmove(pair, pair + 1, (size_t)(info->pairs + info->count - pair) * sizeof *pair);
}

static void delete_pairs(struct stored_info *info) {
  while (info->count > 0) delete_pair(info, &info->pairs[info->count - 1]);
}

void forget_info(struct stored_info *info) {
  tdelete(info, &infos, compare_handles);
  delete_pairs(info);
  free(info->pairs);
  free(info);
}

static void copy_from_vendor(struct stored_info *info) {
  int count = 0, found = 0;
  mpi.Info_get_nkeys(info->real, &count);
  for (int i = 0; i < count; i++) {
    char key[MPI_MAX_INFO_KEY + 1], value[MPI_MAX_INFO_VAL + 1];
    if (mpi.Info_get_nthkey(info->real, i, key) == MPI_SUCCESS &&
        mpi.Info_get(info->real, key, MPI_MAX_INFO_VAL, value, &found) == MPI_SUCCESS && found &&
        !set_pair(info, key, value))
      raise_no_memory(ON_NOTHING("MPI_Finalize"));
  }
  info->integer = mpi.Info_c2f(info->real);
  info->in_vendor = false;
}

static MPI_Info unused_handle(void) {
  static uintptr_t next = FIRST_OWN_INFO;
  for (int tries = 0; tries < OWN_INFO_LIMIT / 2; tries++) {
    MPI_Info handle = (MPI_Info)next;
    next = next + 2 < OWN_INFO_LIMIT ? next + 2 : FIRST_OWN_INFO;
    if (!find_info(handle)) return handle;
  }
  return MPI_INFO_NULL;
}

struct stored_info *store_info(MPI_Info real) {
  bool in_vendor = real != MPI_INFO_NULL;
  MPI_Info handle = in_vendor ? real : unused_handle();
  struct stored_info *info = handle == MPI_INFO_NULL ? NULL : malloc(sizeof *info);
  if (!info) return NULL;
  *info = (struct stored_info){.handle = handle, .real = real, .in_vendor = in_vendor};
  if (!tsearch(info, &infos, compare_handles)) {
    free(info);
    return NULL;
  }
  if (in_vendor && closed) copy_from_vendor(info);
  return info;
}

static void close_info(const void *node, VISIT visit, int depth) {
  (void)depth;
  struct stored_info *info = *(struct stored_info *const *)node;
  if ((visit == leaf || visit == postorder) && info->in_vendor) copy_from_vendor(info);
}

void close_vendor_infos(void) {
  twalk(infos, close_info);
  closed = true;
}
