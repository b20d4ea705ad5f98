#include "withheld_attributes.h"

#include <pthread.h>
#include <stdlib.h>

_Thread_local bool withholds_attributes;

static struct functions below;

/* By keyval, which in Open MPI is a small index that is used again. */
static MPI_Comm_copy_attr_function **copiers;
static size_t capacity;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static int copy_unless_withheld(MPI_Comm comm, int keyval, void *state, void *in, void *out,
                                int *flag) {
  pthread_mutex_lock(&lock);
  MPI_Comm_copy_attr_function *copy = copiers[keyval];
  pthread_mutex_unlock(&lock);
  if (!withholds_attributes) return copy(comm, keyval, state, in, out, flag);
  *flag = 0;
  return MPI_SUCCESS;
}

static int remember(int code, int *keyval, MPI_Comm_copy_attr_function *copy) {
  if (code != MPI_SUCCESS) return code;
  const size_t index = (size_t)*keyval;
  pthread_mutex_lock(&lock);
  void *longer = index < capacity ? NULL : reallocarray(copiers, 2 * index + 1, sizeof copy);
  if (longer) copiers = longer, capacity = 2 * index + 1;
  const bool fits = index < capacity;
  if (fits) copiers[index] = copy;
  pthread_mutex_unlock(&lock);
  if (fits) return code;
  vendor.Comm_free_keyval(keyval);
  return raise_no_memory(ON_NOTHING("MPI_Comm_create_keyval"));
}

#define DEFINE_WATCHED(Name)                                                                       \
  static int watched_##Name(MPI_Comm_copy_attr_function *copy,                                     \
                            MPI_Comm_delete_attr_function *delete_one, int *keyval, void *state) { \
    return remember(below.Name(copy ? copy_unless_withheld : NULL, delete_one, keyval, state),     \
                    keyval, copy);                                                                 \
  }
DEFINE_WATCHED(Comm_create_keyval)
DEFINE_WATCHED(Keyval_create)

void watch_copy_callbacks(void) {
  AMEND(Comm_create_keyval, watched_Comm_create_keyval);
  AMEND(Keyval_create, watched_Keyval_create);
}
